title: Over HTTP, the client falls back to initialize after an empty 400, and does not probe again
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
  - reply: { status: 400 }
    to: probe
  - await: connecting
    returns: { ok: $present }
    rule: versioning/http-falls-back
  - forbid: { method: server/discover }
    rule: versioning/remembers-era
  - do: call
