title: Connecting ends when the probe draws 200 with JSON that is no message
since: 3
revisions: 2025-11-25
transports: [http]
breaks: its body is no JSON-RPC message
ends: true
client: { detects: version, errors: true }
server: { hold: [server/discover] }
steps:
  - { do: connect, as: connecting }
  - { expect: { method: server/discover }, as: probe, until: connecting }
  - reply: { status: 200, headers: { content-type: application/json }, body: '{"status":"up"}' }
    to: probe
  - await: connecting
    returns: { $either: [{ ok: $present }, { error: $present }] }
    rule: jsonrpc/invalid-message-hangs-nothing
