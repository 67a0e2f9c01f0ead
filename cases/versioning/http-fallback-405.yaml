title: Over HTTP, the client falls back to initialize after a 405 whose error is a string
since: 3
revisions: 2025-11-25
transports: [http]
client: { detects: version, errors: true }
server: { hold: [server/discover] }
steps:
  - { do: connect, as: connecting }
  - { expect: { method: server/discover }, as: probe, until: connecting }
  - reply: { status: 405, headers: { content-type: application/json }, body: '{"error":"Method not allowed"}' }
    to: probe
  - { await: connecting, returns: { ok: $present }, rule: versioning/http-falls-back }
  - do: call
