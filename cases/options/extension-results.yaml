title: An extension of the application's turns its own type of result into a tool's
since: 3
revisions: 2026-07-28..
transports: http
client: { options: { ownExtension: {}, extensionResults: true } }
steps:
  - { do: call, as: call }
  - reply: { result: { resultType: com.example/note, text: Noted } }
  - { await: call, returns: { ok: { content: [{ text: Noted }] } }, rule: options/take-effect }
