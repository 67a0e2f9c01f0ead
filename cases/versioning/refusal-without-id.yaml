title: Connecting ends when the probe draws -32022 without an id
since: 3
revisions: 2026-07-28..
transports: [http]
breaks: its error has a null id
ends: true
client: { detects: version, errors: true }
server: { hold: [server/discover] }
steps:
  - { do: connect, as: connecting }
  - { expect: { method: server/discover }, as: probe, until: connecting }
  - reply:
      status: 400
      headers: { content-type: application/json }
      body: >-
        {"jsonrpc":"2.0","id":null,"error":{"code":-32022,"message":"Not this version",
        "data":{"supported":["2099-01-01"],"requested":"2026-07-28"}}}
    to: probe
  - await: connecting
    returns: { $either: [{ ok: $present }, { error: $present }] }
    rule: jsonrpc/invalid-message-hangs-nothing
