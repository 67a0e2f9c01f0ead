title: Subscribing returns when its mode is refused and the listing that follows fails
since: 3
revisions: 2026-07-28..
transports: [http]
client: { extensions: [events] }
server: { eventTypes: [{ name: mail, delivery: [poll] }], hold: [events/list, events/list] }
steps:
  - { do: { request: { method: events/list } }, as: listing }
  - { expect: { method: events/list }, as: first-list, until: listing }
  - { reply: {}, to: first-list }
  - { await: listing, returns: { ok: $present } }
  - { do: { subscribe: { name: mail } }, as: mail }
  - { expect: { method: events/poll }, as: mail-poll, until: mail }
  - reply: &mode { error: { code: -32026, message: Not in this mode, data: { feature: deliveryMode } } }
    to: mail-poll
  - { expect: { method: events/list }, as: mail-list, optional: true }
  - { reply: &broken { error: { code: -32603, message: The database is down } }, to: mail-list }
  - { await: mail, returns: &ends { $either: [{ ok: $present }, { error: $present }] }, rule: lifecycle/stays-usable }
