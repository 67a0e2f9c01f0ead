title: Listing event types on a revision from before the extension returns
since: 3
revisions: 2025-11-25
transports: [http]
client: { extensions: [events] }
server: { eventTypes: [{ name: mail }] }
steps:
  - { do: { request: { method: events/list } }, as: listing }
  - { await: listing, returns: &ends { $either: [{ ok: $present }, { error: $present }] }, rule: lifecycle/stays-usable }
