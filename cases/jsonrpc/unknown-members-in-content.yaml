title: Content is accepted with unknown members beside the defined ones, at every depth
since: 3
revisions: 2025-11-25..
transports: http
client: { errors: true }
steps:
  - { do: { request: { method: tools/call } }, as: call }
  - reply:
      result:
        content:
          - &text
            type: text
            text: Dry
            annotations: &notes { audience: [assistant], priority: 0.5, lastModified: "2026-01-02T03:04:05Z", later: 1 }
            _meta: &meta { com.example/owner: blue }
            later: 1
          - &image { type: image, data: AA==, mimeType: image/png, annotations: *notes, _meta: *meta, later: 1 }
          - { type: audio, data: AA==, mimeType: audio/wav, annotations: *notes, _meta: *meta, later: 1 }
          - { type: resource_link, uri: "proctor://a", name: a, size: 1, annotations: *notes, _meta: *meta, later: 1 }
          - &embedded
            type: resource
            resource: &blob { uri: "proctor://notes", mimeType: image/png, blob: AA==, _meta: *meta, later: 1 }
            later: 1
          - type: resource
            resource: &note { uri: "proctor://notes", mimeType: text/plain, text: A note, _meta: *meta, later: 1 }
        later: 1
  - await: call
    returns: { ok: { content: { $contains: { text: Dry } } } }
    rule: &rule jsonrpc/ignores-unknown-members
  - { do: { request: { method: prompts/get } }, as: prompt }
  - reply:
      result:
        description: Of three kinds
        messages:
          - { role: user, content: *text, later: 1 }
          - { role: assistant, content: *image }
          - { role: user, content: *embedded }
        later: 1
  - { await: prompt, returns: { ok: { description: Of three kinds } }, rule: *rule }
  - { do: { request: { method: resources/read } }, as: read }
  - reply: { result: { contents: [*note, *blob], later: 1 } }
  - { await: read, returns: { ok: { contents: [{ text: A note }, { blob: AA== }] } }, rule: *rule }
