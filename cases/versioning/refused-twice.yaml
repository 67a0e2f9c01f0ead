title: Connecting ends when the server keeps refusing a version that it lists
since: 3
revisions: 2026-07-28..
transports: [http]
breaks: it refuses a version that it lists as supported
ends: true
client: { detects: version, errors: true }
server: { hold: [server/discover] }
steps:
  - { do: connect, as: connecting }
  - { expect: { method: server/discover }, as: probe, until: connecting }
  - reply:
      status: 400
      error: { code: -32022, message: Not this version, data: { supported: ["2026-07-28"], requested: "2026-07-28" } }
      always: true
    to: probe
  - await: connecting
    returns: { $either: [{ ok: $present }, { error: $present }] }
    rule: jsonrpc/invalid-message-hangs-nothing
