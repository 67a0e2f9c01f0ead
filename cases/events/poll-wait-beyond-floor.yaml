title: A long nextPollMs is kept to, also above 32 bits
since: 3
revisions: 2026-07-28..
transports: [http]
client: { extensions: [events], options: { eventsPollFloorMs: 5 } }
server: { eventTypes: [{ name: mail, delivery: [poll] }] }
steps:
  - { do: { subscribe: { name: mail } }, as: long }
  - { expect: { method: events/poll }, as: long-poll, until: long }
  - { do: { subscribe: { name: mail } }, as: huge }
  - { expect: { method: events/poll }, as: huge-poll, until: huge }
  - { forbid: { method: events/poll }, rule: events/waits-between-polls }
  - { reply: { result: { cursor: a, nextPollMs: 600000 } }, to: long-poll }
  - { await: long, returns: { ok: $present } }
  - { reply: { result: { cursor: b, nextPollMs: 4294967297 } }, to: huge-poll }
  - { await: huge, returns: { ok: $present } }
  - pause: 100ms
