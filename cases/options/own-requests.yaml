title: A request with a method of the application's own gets its result or its error
since: 3
revisions: 2025-11-25..
transports: http
server: { results: { com.example/save: { text: Saved, size: 5 } } }
steps:
  - do: { use: { option: ownMessages, with: { request: com.example/save, params: { text: Hello } } } }
    as: saving
  - { expect: { method: com.example/save, params: { text: Hello } }, rule: options/take-effect }
  - { await: saving, returns: { ok: { text: Saved } }, rule: options/take-effect }
  - offer: { results: { com.example/save: { text: 5 } } }
  - do: { use: { option: ownMessages, with: { request: com.example/save, params: { text: Hello } } } }
    as: other-type
  - { await: other-type, returns: { $either: [{ ok: $present }, { error: $present }] }, rule: jsonrpc/invalid-message-hangs-nothing }
  - do: { use: { option: ownMessages, with: { request: com.example/unknown, params: { text: Hello } } } }
    as: unknown
  - { await: unknown, returns: { error: $present }, rule: options/take-effect }
