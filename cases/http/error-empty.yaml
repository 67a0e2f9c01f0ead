title: A call that is answered 500 with no body ends
since: 2
transports: [http]
after: [error-status]
steps:
  - do: call
    as: call
  - reply: { status: 500 }
  - await: call
    rule: http/error-ends-call
