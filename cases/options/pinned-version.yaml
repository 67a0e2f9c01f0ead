title: A client that is pinned to the server's revision works
since: 3
revisions: 2026-07-28
transports: [stdio, http]
client: { options: { pinnedVersion: "2026-07-28" } }
steps:
  - { do: call, as: call, rule: options/take-effect }
  - { expect: { method: tools/call }, rule: options/take-effect }
  - reply: {}
  - await: call
  - { do: { use: { option: serverDetails } }, as: details }
  - { await: details, returns: { ok: { protocolVersion: "2026-07-28" } }, rule: options/take-effect }
