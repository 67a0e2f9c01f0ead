title: One tool's round trip has a state and the next one's has none
since: 2
revisions: 2026-07-28..
client: { elicitation: { content: { confirmed: true } } }
official: { scenario: sep-2322-client-request-state }
server:
  tools:
    - { name: test_mrtr_echo_state, inputSchema: { type: object } }
    - { name: test_mrtr_no_state, inputSchema: { type: object } }
    - { name: test_mrtr_unrelated, inputSchema: { type: object } }
    - { name: test_mrtr_no_result_type, inputSchema: { type: object } }
steps:
  - do: { request: { params: { name: test_mrtr_echo_state, arguments: {} } } }
    as: first
  - ask: &confirmation
      method: elicitation/create
      params: { message: Go on?, requestedSchema: { type: object, properties: { confirmed: { type: boolean } } } }
    state: '{"step":1}'
  - reply: {}
  - await: first
  - do: { request: { params: { name: test_mrtr_no_state, arguments: {} } } }
    as: second
  - ask: *confirmation
