title: Connecting ends when initialize draws 500 with a session id
since: 3
revisions: 2025-11-25
transports: [http]
client: { errors: true }
server: { hold: [initialize] }
steps:
  - { do: connect, as: connecting }
  - { expect: { method: initialize }, as: handshake }
  - reply: { status: 500, headers: { mcp-session-id: never-begun }, body: Out of order, always: true }
    to: handshake
  - await: connecting
    returns: { $either: [{ ok: $present }, { error: $present }] }
    rule: http/error-ends-call
