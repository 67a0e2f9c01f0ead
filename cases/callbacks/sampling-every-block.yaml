title: Each kind of block in a sampling request reaches the application, with or without its optional members
since: 3
revisions: 2025-11-25..
transports: http
client: { sampling: { tools: true } }
steps:
  - ask:
      method: sampling/createMessage
      params:
        messages:
          - role: user
            content:
              - &text
                type: text
                text: What is this?
                annotations: &notes { audience: [user, assistant], priority: 0, lastModified: "2026-01-02T03:04:05+01:00" }
                _meta: &meta { com.example/owner: blue }
                later: 1
              - &image { type: image, data: AA==, mimeType: image/png, annotations: *notes, _meta: *meta, later: 1 }
              - &audio { type: audio, data: AA==, mimeType: audio/wav, annotations: *notes, _meta: *meta, later: 1 }
            _meta: *meta
            later: 1
          - role: assistant
            content: { type: tool_use, id: a, name: look, input: { at: [1] }, _meta: *meta, later: 1 }
          - role: user
            content:
              type: tool_result
              toolUseId: a
              content:
                - *text
                - *image
                - *audio
                - { type: resource_link, uri: "proctor://a", name: a }
                - { type: resource, resource: { uri: "proctor://a", text: A note } }
              structuredContent: { seen: true }
              isError: false
              _meta: *meta
              later: 1
        modelPreferences:
          { hints: [{ name: small, later: 1 }], costPriority: 1, speedPriority: 0, intelligencePriority: 1, later: 1 }
        metadata: { text: a, whole: 1, flag: true, list: [1, [a]], object: { a: { b: 1 } } }
        tools:
          - name: look
            title: Look
            description: Looks closely
            inputSchema: { type: object, properties: { at: { type: array } }, required: [at] }
            outputSchema: { type: object }
            annotations: { readOnlyHint: true }
            _meta: *meta
        toolChoice: { mode: auto, later: 1 }
        maxTokens: 1
        _meta: *meta
        later: 1
  - { do: { callback: sampling/createMessage }, as: full }
  - await: full
    returns: { ok: { params: { messages: [{}, { content: { id: a } }, { content: { toolUseId: a } }] } } }
    rule: &rule jsonrpc/request-reaches-callback
  - ask:
      method: sampling/createMessage
      params: &least
        messages:
          - { role: user, content: { type: audio, data: AA==, mimeType: audio/wav } }
          - { role: assistant, content: [{ type: tool_use, id: a, name: look, input: {} }] }
          - { role: user, content: [{ type: tool_result, toolUseId: a, content: [] }] }
        tools: [{ name: look, inputSchema: { type: object } }]
        maxTokens: 1
  - { do: { callback: sampling/createMessage }, as: least }
  - { await: least, returns: { ok: { params: *least } }, rule: *rule }
  - ask:
      method: sampling/createMessage
      params:
        messages: &said [{ role: user, content: { type: text, text: Hi } }]
        modelPreferences: { hints: [{}], intelligencePriority: 0 }
        tools: []
        toolChoice: {}
        maxTokens: 1
  - { do: { callback: sampling/createMessage }, as: empty }
  - { await: empty, returns: { ok: { params: { messages: *said } } }, rule: *rule }
  - ask:
      method: sampling/createMessage
      params: { messages: *said, modelPreferences: {}, toolChoice: { mode: none }, maxTokens: 1 }
  - { do: { callback: sampling/createMessage }, as: no-tool }
  - { await: no-tool, returns: { ok: { params: { toolChoice: { mode: none } } } }, rule: *rule }
