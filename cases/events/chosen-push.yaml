title: An application that chooses streams gets no poll, even if the stream fails
since: 3
revisions: 2026-07-28..
transports: [http]
client: { extensions: [events], options: { eventsDelivery: push } }
server: { eventTypes: [{ name: mail, delivery: [poll, push] }, { name: polled, delivery: [poll] }] }
steps:
  - { forbid: { method: events/poll }, rule: options/take-effect }
  - { do: { subscribe: { name: mail } }, as: both }
  - { expect: { method: events/stream }, as: both-stream, until: both }
  - { reply: { status: 403 }, to: both-stream }
  - { await: both, returns: &ends { $either: [{ ok: $present }, { error: $present }] }, rule: lifecycle/stays-usable }
  - { do: { subscribe: { name: polled } }, as: polled }
  - { await: polled, returns: { error: $present }, rule: options/take-effect }
