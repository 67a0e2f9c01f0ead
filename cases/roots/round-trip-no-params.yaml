title: An input request without params is answered like one with empty params
since: 2
revisions: 2026-07-28..
client: { roots: [app] }
steps:
  - do: call
    as: call
  # A client need not retry, so the plainest form comes first.
  - ask: roots/list
  - reply:
      result:
        resultType: input_required
        inputRequests: { again: { method: roots/list } }
  - expect: { method: tools/call, params: { inputResponses: { again: $present } } }
    as: retry
    until: call
    rule: roots/list-params-optional
  - reply: {}
    to: retry
