title: Over HTTP, the client falls back to initialize after a 400 that asks for a session
since: 2
revisions: 2025-11-25
transports: [http]
client: { detects: version }
server: { hold: [server/discover] }
steps:
  - do: connect
    as: connecting
  - expect: { method: server/discover }
    as: probe
    until: connecting
  - reply: { status: 400, error: { code: -32000, message: "Bad Request: No valid session ID provided" } }
    to: probe
  - await: connecting
    returns: { ok: $present }
    rule: versioning/http-falls-back
  - do: call
