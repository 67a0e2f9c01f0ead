title: Over HTTP, connecting ends when the probe gets no answer in time
since: 3
revisions: 2026-07-28..
transports: [http]
ends: true
client: { detects: version, errors: true, timeoutMs: 250 }
server: { hold: [server/discover] }
steps:
  - { do: connect, as: connecting }
  - await: connecting
    returns: { $either: [{ ok: $present }, { error: $present }] }
    rule: lifecycle/request-timeouts
