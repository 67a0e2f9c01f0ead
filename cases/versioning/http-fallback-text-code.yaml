title: Over HTTP, the client falls back to initialize after a 400 whose error has no numeric code
since: 3
revisions: 2025-11-25
transports: [http]
client: { detects: version, errors: true }
server: { hold: [server/discover] }
steps:
  - { do: connect, as: connecting }
  - { expect: { method: server/discover }, as: probe, until: connecting }
  - reply: { status: 400, headers: { content-type: application/json }, body: '{"error":{"code":"bad_request"}}' }
    to: probe
  - { await: connecting, returns: { ok: $present }, rule: versioning/http-falls-back }
  - do: call
