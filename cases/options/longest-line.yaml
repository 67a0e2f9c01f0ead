title: A line that is longer than the application allows fails its call
since: 3
revisions: 2025-11-25..
transports: stdio
ends: true
client: { options: { maxLineBytes: 4000 } }
steps:
  - { do: call, as: short }
  - reply: { result: { content: [{ type: text, text: { $text: 3500 } }] } }
  - { await: short, returns: { ok: $present }, rule: options/take-effect }
  - { do: call, as: long }
  - reply: { always: true, result: { content: [{ type: text, text: { $text: 4000 } }] } }
  - { await: long, returns: { error: $present }, rule: options/take-effect }
