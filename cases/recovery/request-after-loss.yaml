title: A request that is made after the server has gone away ends
since: 3
transports: [stdio, sse]
steps:
  - do: call
  - disrupt: drop
  - pause: 200ms
  - do: { request: { method: tools/list } }
    as: listing
  - await: listing
    rule: lifecycle/lost-call-ends
