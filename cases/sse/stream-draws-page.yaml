title: Connecting ends when the GET draws a page of HTML
since: 3
transports: [sse]
breaks: it answers the GET with no event stream
ends: true
client: { errors: true }
server:
  answers:
    get:
      headers: { content-type: "text/html" }
      body: <h1>Sign in</h1>
steps:
  - { do: connect, as: connecting }
  - await: connecting
    returns: { $either: [{ ok: $present }, { error: $present }] }
    rule: lifecycle/lost-call-ends
