title: An application that chooses polls gets no stream
since: 3
revisions: 2026-07-28..
transports: [http]
client: { extensions: [events], options: { eventsDelivery: poll, eventsOnDemand: true } }
server: { eventTypes: [{ name: mail, delivery: [poll, push] }, { name: pushed, delivery: [push, webhook] }] }
steps:
  - { forbid: { method: events/stream }, rule: options/take-effect }
  - { do: { subscribe: { name: mail } }, as: both }
  - { expect: { method: events/poll }, as: both-poll, until: both }
  - { reply: {}, to: both-poll }
  - { await: both, returns: { ok: $present } }
  - { do: { use: { option: eventsOnDemand, with: 0 } }, as: state }
  - { await: state, returns: { ok: $present }, rule: options/take-effect }
  - { do: { subscribe: { name: pushed } }, as: pushed }
  - { await: pushed, returns: { error: $present }, rule: options/take-effect }
