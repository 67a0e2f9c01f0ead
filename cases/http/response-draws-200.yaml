title: A call ends although the client's response inside it draws 200 with text
since: 3
revisions: 2025-11-25
transports: [http]
breaks: it accepts a response with another status than 202
client: { errors: true }
server:
  answers:
    acknowledgements:
      response: { status: 200, headers: { content-type: text/plain }, body: OK }
steps:
  - { do: call, as: call }
  - ask: ping
  - reply: {}
  - await: call
    returns: { $either: [{ ok: $present }, { error: $present }] }
    rule: http/error-ends-call
