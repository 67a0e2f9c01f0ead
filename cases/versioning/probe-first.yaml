title: On stdio, a client that speaks both eras opens with server/discover
revisions: 2026-07-28..
transports: [stdio]
client: { detects: version }
steps:
  - do: connect
    as: connecting
  - expect: { method: server/discover }
    until: connecting
    rule: versioning/stdio-dual-era-probes
  - await: connecting
    returns: { ok: $present }
