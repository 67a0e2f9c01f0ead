title: A call that is answered 200 with an empty body ends
since: 3
transports: [http]
after: [error-status]
breaks: its JSON body is empty
steps:
  - do: call
    as: call
  - reply: { status: 200, headers: { content-type: application/json } }
  - await: call
    rule: http/error-ends-call
