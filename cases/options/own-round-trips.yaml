title: An application that makes its own round trips is given the interim result
since: 3
revisions: 2026-07-28..
transports: http
client: { roots: [app] }
steps:
  - { do: { request: { options: { ownRoundTrips: true } } }, as: call }
  - reply:
      result: { resultType: input_required, requestState: step-1, inputRequests: { where: { method: roots/list, params: {} } } }
  - { await: call, returns: { ok: { requestState: step-1, inputRequests: { where: { method: roots/list } } } }, rule: options/take-effect }
