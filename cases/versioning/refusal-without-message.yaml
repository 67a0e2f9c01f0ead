title: Connecting ends when the probe draws -32022 without a message
since: 3
revisions: 2026-07-28..
transports: [http]
breaks: its error is no JSON-RPC message
ends: true
client: { detects: version, errors: true }
server: { hold: [server/discover] }
steps:
  - { do: connect, as: connecting }
  - { expect: { method: server/discover }, as: probe, until: connecting }
  - reply:
      status: 400
      headers: { content-type: application/json }
      body: '{"error":{"code":-32022,"data":{"supported":["2099-01-01"]}}}'
    to: probe
  - await: connecting
    returns: { $either: [{ ok: $present }, { error: $present }] }
    rule: jsonrpc/invalid-message-hangs-nothing
