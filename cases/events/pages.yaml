title: Event types in pages are all listed
since: 3
revisions: 2026-07-28..
client: { extensions: [events] }
server:
  eventTypes: [{ $many: 3, of: { name: "kind.{n}" } }]
  pages: [{ items: 1, next: second }, { items: 0, next: third }]
steps:
  - do: { request: { method: events/list } }
    as: listing
  - await: listing
    returns: { ok: $present }
    rule: pagination/paged-and-unpaged
