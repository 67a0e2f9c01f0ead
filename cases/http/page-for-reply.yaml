title: A call that is answered 200 with a page of HTML ends
since: 2
transports: [http]
after: [error-status]
breaks: it answers a call with neither JSON nor an event stream, as a proxy's sign-in page would
steps:
  - do: call
    as: call
  - reply: { status: 200, headers: { content-type: text/html }, body: <h1>Sign in</h1> }
  - await: call
    rule: http/error-ends-call
