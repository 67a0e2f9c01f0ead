title: Connecting ends when the server dies of the probe for its version
since: 3
revisions: 2025-11-25..
ends: true
client: { detects: version }
server: { hold: [server/discover] }
steps:
  - do: connect
    as: connecting
  - expect: { method: server/discover }
    as: probe
    until: connecting
  - disrupt: break
    to: probe
  - await: connecting
    returns: { $either: [{ ok: $present }, { error: $present }] }
    rule: lifecycle/lost-call-ends
