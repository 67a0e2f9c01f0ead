title: A client that is pinned to 2026-07-28 does not fall back to initialize
since: 3
revisions: 2025-11-25
transports: [stdio, http]
ends: true
client: { options: { pinnedVersion: "2026-07-28" } }
steps:
  - { forbid: { method: initialize }, rule: options/take-effect }
  - { do: connect, as: connecting }
  - { await: connecting, returns: { $either: [{ ok: $present }, { error: $present }] }, rule: lifecycle/survives-version-mismatch }
