title: The tools of a sampling request, and their earlier use, reach the application
since: 3
revisions: 2025-11-25..
client: { sampling: { tools: true } }
steps:
  - ask:
      method: sampling/createMessage
      params: &params
        messages:
          - { role: user, content: [{ type: text, text: Is it raining? }, { type: audio, data: AA==, mimeType: audio/wav }] }
          - { role: assistant, content: [{ type: tool_use, id: use-1, name: weather, input: { city: Oslo } }] }
          - role: user
            content:
              - type: tool_result
                toolUseId: use-1
                content: [{ type: text, text: Dry }]
                structuredContent: { rain: 0 }
                isError: false
        tools: [{ name: weather, description: Tells the weather., inputSchema: { type: object, required: [city] } }]
        toolChoice: { mode: auto }
        maxTokens: 50
  - do: { callback: sampling/createMessage }
    as: given
  - await: given
    returns: { ok: { params: *params } }
    rule: jsonrpc/request-reaches-callback
