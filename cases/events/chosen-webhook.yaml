title: An application that chooses webhooks and has no receiver is refused
since: 3
revisions: 2026-07-28..
transports: [http]
client: { extensions: [events], options: { eventsDelivery: webhook } }
server: { eventTypes: [{ name: mail, delivery: [poll, push, webhook] }] }
steps:
  - { forbid: { method: { $either: [events/poll, events/stream] } }, rule: options/take-effect }
  - { do: { subscribe: { name: mail } }, as: mail }
  - { await: mail, returns: { error: $present }, rule: options/take-effect }
