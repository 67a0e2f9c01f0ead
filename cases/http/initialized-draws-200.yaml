title: Connecting ends when notifications/initialized draws 200 with text
since: 3
revisions: 2025-11-25
transports: [http]
breaks: it accepts a notification with another status than 202
client: { errors: true }
server:
  answers:
    acknowledgements:
      notifications/initialized: { status: 200, headers: { content-type: text/plain }, body: OK }
steps:
  - { do: connect, as: connecting }
  - await: connecting
    returns: { $either: [{ ok: $present }, { error: $present }] }
    rule: jsonrpc/invalid-message-hangs-nothing
  - { do: call, optional: true }
