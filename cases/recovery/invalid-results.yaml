title: Calls with invalid results end, and the snapshot shows which the client lets through
since: 3
breaks: its results do not fit the schema
steps:
  - { do: { request: { method: tools/call } }, as: no-list, optional: true }
  - reply: { result: { content: text } }
  - { await: no-list, returns: &ends { $either: [{ ok: $present }, { error: $present }] }, rule: jsonrpc/invalid-message-hangs-nothing }
  - { do: { request: { method: tools/call } }, as: no-text, optional: true }
  - reply: { result: { content: [{ type: text }] } }
  - { await: no-text, returns: *ends, rule: jsonrpc/invalid-message-hangs-nothing }
  - { do: { request: { method: tools/call } }, as: no-media-type, optional: true }
  - reply: { result: { content: [{ type: image, data: AA== }] } }
  - { await: no-media-type, returns: *ends, rule: jsonrpc/invalid-message-hangs-nothing }
  - { do: { request: { method: tools/call } }, as: no-base64, optional: true }
  - reply: { result: { content: [{ type: image, data: "?", mimeType: image/png }] } }
  - { await: no-base64, returns: *ends, rule: jsonrpc/invalid-message-hangs-nothing }
  - { do: { request: { method: tools/call } }, as: unknown-type, optional: true }
  - reply: { result: { content: [{ type: video }] } }
  - { await: unknown-type, returns: *ends, rule: jsonrpc/invalid-message-hangs-nothing }
  - { do: { request: { method: prompts/get } }, as: no-messages, optional: true }
  - reply: { result: { messages: $absent } }
  - { await: no-messages, returns: *ends, rule: jsonrpc/invalid-message-hangs-nothing }
  - { do: { request: { method: prompts/get } }, as: unknown-role, optional: true }
  - reply: { result: { messages: [{ role: system, content: { type: text, text: Hi } }] } }
  - { await: unknown-role, returns: *ends, rule: jsonrpc/invalid-message-hangs-nothing }
  - { do: { request: { method: resources/read } }, as: no-contents, optional: true }
  - reply: { result: { contents: $absent } }
  - { await: no-contents, returns: *ends, rule: jsonrpc/invalid-message-hangs-nothing }
  - { do: { request: { method: resources/read } }, as: no-uri, optional: true }
  - reply: { result: { contents: [{ text: A note }] } }
  - { await: no-uri, returns: *ends, rule: jsonrpc/invalid-message-hangs-nothing }
