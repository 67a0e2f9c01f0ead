title: The application's least time between polls holds, whatever nextPollMs says
since: 3
revisions: 2026-07-28..
transports: [http]
client: { extensions: [events], options: { eventsPollFloorMs: 600000 } }
server: { eventTypes: [{ name: mail, delivery: [poll] }] }
steps:
  - { do: { subscribe: { name: mail } }, as: short }
  - { expect: { method: events/poll }, as: short-poll, until: short }
  - { do: { subscribe: { name: mail } }, as: none }
  - { expect: { method: events/poll }, as: none-poll, until: none }
  - { forbid: { method: events/poll }, rule: options/take-effect }
  - { reply: { result: { cursor: a, nextPollMs: 0 } }, to: short-poll }
  - { await: short, returns: { ok: $present } }
  - { reply: { result: { cursor: b, nextPollMs: $absent } }, to: none-poll }
  - { await: none, returns: { ok: $present } }
  - pause: 100ms
