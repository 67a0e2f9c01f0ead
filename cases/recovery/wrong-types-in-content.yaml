title: Calls end although members of their content are missing or have a wrong type
since: 3
revisions: 2025-11-25..
transports: http
breaks: its results do not fit the schema
client: { errors: true }
steps:
  - { do: { request: { method: tools/call } }, as: text }
  - reply: { result: { content: [{ type: text, text: 1, annotations: 1, _meta: 1 }] } }
  - await: text
    returns: &ends { $either: [{ ok: $present }, { error: $present }] }
    rule: &rule jsonrpc/invalid-message-hangs-nothing
  - { do: { request: { method: tools/call } }, as: image }
  - reply: { result: { content: [{ type: image, data: 1, mimeType: 1, annotations: 1, _meta: 1 }] } }
  - { await: image, returns: *ends, rule: *rule }
  - { do: { request: { method: tools/call } }, as: audio }
  - reply: { result: { content: [{ type: audio, data: 1, mimeType: 1, annotations: 1, _meta: 1 }] } }
  - { await: audio, returns: *ends, rule: *rule }
  - { do: { request: { method: tools/call } }, as: link }
  - reply: { result: { content: [{ type: resource_link, uri: 1, name: 1, title: 1, mimeType: 1, size: [], _meta: 1 }] } }
  - { await: link, returns: *ends, rule: *rule }
  - { do: { request: { method: tools/call } }, as: embedded }
  - reply: { result: { content: [{ type: resource, resource: 1, annotations: 1, _meta: 1 }] } }
  - { await: embedded, returns: *ends, rule: *rule }
  - { do: { request: { method: tools/call } }, as: empty-resource }
  - reply: { result: { content: [{ type: resource, resource: {} }] } }
  - { await: empty-resource, returns: *ends, rule: *rule }
  - { do: { request: { method: tools/call } }, as: empty }
  - reply: { result: { content: [{}] } }
  - { await: empty, returns: *ends, rule: *rule }
  - { do: { request: { method: tools/call } }, as: no-type }
  - reply: { result: { content: [{ text: Dry }] } }
  - { await: no-type, returns: *ends, rule: *rule }
  - { do: { request: { method: tools/call } }, as: audio-not-base64 }
  - reply: { result: { content: [{ type: audio, data: "?", mimeType: audio/wav }] } }
  - { await: audio-not-base64, returns: *ends, rule: *rule }
  - { do: { request: { method: tools/call } }, as: blob-not-base64 }
  - reply: { result: { content: [{ type: resource, resource: { uri: "proctor://a", blob: "?" } }] } }
  - { await: blob-not-base64, returns: *ends, rule: *rule }
  - { do: { request: { method: tools/call } }, as: tool-use }
  - reply: { result: { content: [{ type: tool_use, id: a, name: a, input: {} }] } }
  - { await: tool-use, returns: *ends, rule: *rule }
  - { do: { request: { method: tools/call } }, as: no-content }
  - reply: { result: { content: $absent } }
  - { await: no-content, returns: *ends, rule: *rule }
  - { do: { request: { method: tools/call } }, as: only-structured }
  - reply: { result: { content: $absent, structuredContent: { a: 1 } } }
  - { await: only-structured, returns: *ends, rule: *rule }
  - { do: { request: { method: tools/call } }, as: task-for-content }
  - reply: { result: { content: $absent, task: { taskId: a } } }
  - { await: task-for-content, returns: *ends, rule: *rule }
  - { do: { request: { method: tools/call } }, as: requests-for-content }
  - reply: { result: { content: $absent, inputRequests: {} } }
  - { await: requests-for-content, returns: *ends, rule: *rule }
  - { do: { request: { method: tools/call } }, as: state-for-content }
  - reply: { result: { content: $absent, requestState: a } }
  - { await: state-for-content, returns: *ends, rule: *rule }
  - { do: { request: { method: prompts/get } }, as: empty-message }
  - reply: { result: { messages: [{}] } }
  - { await: empty-message, returns: *ends, rule: *rule }
  - { do: { request: { method: resources/read } }, as: empty-contents }
  - reply: { result: { contents: [{}] } }
  - { await: empty-contents, returns: *ends, rule: *rule }
