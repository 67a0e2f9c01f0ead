title: Connecting ends when the probe is turned away and initialize draws -32022
since: 3
revisions: 2026-07-28..
transports: [http]
ends: true
client: { detects: version, errors: true }
server: { hold: [server/discover] }
steps:
  - { do: connect, as: connecting }
  - { expect: { method: server/discover }, as: probe, until: connecting }
  - { reply: { status: 400 }, to: probe }
  - await: connecting
    returns: { $either: [{ ok: $present }, { error: $present }] }
    rule: http/error-ends-call
