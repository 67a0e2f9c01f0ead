title: An input_required result with a state that looks like broken JSON is retried like one without
since: 3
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
        inputRequests: { again: { method: roots/list, params: {} } }
        requestState: '{"step":'
  - expect: { method: tools/call, params: { inputResponses: { again: $present } } }
    as: retry
    until: call
    rule: mrtr/echo-request-state
  - reply: {}
    to: retry
