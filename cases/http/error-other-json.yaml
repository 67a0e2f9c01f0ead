title: A call that is answered 429 with JSON that is no message ends
since: 2
transports: [http]
after: [error-status]
steps:
  - do: call
    as: call
  - reply: { status: 429, headers: { content-type: application/json, retry-after: "0" }, body: '{"error":"slow down"}' }
  - await: call
    rule: http/error-ends-call
