title: Over HTTP, the client falls back to initialize after a 400 with a code of the server's own
since: 3
revisions: 2025-11-25
transports: [http]
client: { detects: version, errors: true }
server: { hold: [server/discover] }
steps:
  - { do: connect, as: connecting }
  - { expect: { method: server/discover }, as: probe, until: connecting }
  - reply: { status: 400, error: { code: -32001, message: No session, data: { supported: ["2099-01-01"] } } }
    to: probe
  - { await: connecting, returns: { ok: $present }, rule: versioning/http-falls-back }
  - do: call
