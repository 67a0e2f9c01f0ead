title: A call that is answered 503 with a page of HTML ends
since: 2
transports: [http]
probe: error-status
steps:
  - do: call
    as: call
  - reply: { status: 503, headers: { content-type: text/html }, body: <h1>Service Unavailable</h1> }
  - await: call
    rule: http/error-ends-call
