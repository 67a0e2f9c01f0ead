title: Skills in pages are all listed
since: 3
revisions: 2026-07-28..
client: { extensions: [skills] }
server:
  skills: [{ $many: 3, of: { directory: "skill://part-{n}" } }]
  pages: [{ items: 1, next: second }, { items: 0, next: third }]
steps:
  - do: { request: { method: skills/list } }
    as: listing
  - await: listing
    returns: { ok: $present }
    rule: pagination/paged-and-unpaged
