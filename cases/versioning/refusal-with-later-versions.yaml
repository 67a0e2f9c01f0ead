title: Connecting ends when the probe draws -32022 that lists only later versions
since: 3
revisions: 2026-07-28..
transports: [http]
ends: true
client: { detects: version, errors: true }
server: { hold: [server/discover] }
steps:
  - { do: connect, as: connecting }
  - { expect: { method: server/discover }, as: probe, until: connecting }
  - reply:
      status: 400
      error: { code: -32022, message: Not this version, data: { supported: ["2099-01-01", "2098-01-01"], requested: "2027-01-01" } }
    to: probe
  - await: connecting
    returns: { $either: [{ ok: $present }, { error: $present }] }
    rule: lifecycle/stays-usable
