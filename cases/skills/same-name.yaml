title: Two skills of one name are both listed
since: 3
revisions: 2026-07-28..
client: { extensions: [skills] }
server:
  skills: [{ directory: "skill://acme/billing/refunds" }, { directory: "skill://acme/support/refunds" }]
steps:
  - do: { request: { method: skills/list } }
    as: listing
  - await: listing
    returns: { ok: { skills: [{ uri: "skill://acme/billing/refunds/SKILL.md" }, { uri: "skill://acme/support/refunds/SKILL.md" }] } }
    rule: skills/keeps-names-apart
