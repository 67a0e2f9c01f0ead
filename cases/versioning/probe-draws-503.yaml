title: Connecting ends when the probe for the server's version draws 503
since: 3
revisions: 2025-11-25..
transports: [http]
ends: true
client: { detects: version }
server: { hold: [server/discover] }
steps:
  - do: connect
    as: connecting
  - expect: { method: server/discover }
    as: probe
    until: connecting
  - reply: { status: 503 }
    to: probe
  - await: connecting
    returns: { $either: [{ ok: $present }, { error: $present }] }
    rule: http/error-ends-call
