title: An extension of the application's gets its valid notifications
since: 3
revisions: 2025-11-25..
transports: http
client: { notifications: true, options: { ownExtension: { colour: green } } }
steps:
  - send: { method: com.example/news, params: { text: 5 } }
  - send: { method: com.example/news, params: { text: First } }
  - send: { method: com.example/news, params: { text: Second } }
  - { do: { notification: com.example/news }, as: first }
  - { await: first, returns: { ok: { params: { text: First } } }, rule: options/take-effect }
  - { do: { notification: com.example/news }, as: second }
  - { await: second, returns: { ok: { params: { text: Second } } }, rule: options/take-effect }
