title: The client finds its version among others that server/discover lists
since: 3
revisions: 2026-07-28..
transports: [http]
client: { detects: version, errors: true }
server: { hold: [server/discover] }
steps:
  - { do: connect, as: connecting }
  - { expect: { method: server/discover }, as: probe, until: connecting }
  - reply: { result: { supportedVersions: ["2099-01-01", "2026-07-28", "2025-11-25"] } }
    to: probe
  - { await: connecting, returns: { ok: $present }, rule: lifecycle/stays-usable }
  - do: call
