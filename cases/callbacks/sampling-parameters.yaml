title: Every parameter of a sampling request reaches the application
since: 3
client: { sampling: {} }
steps:
  - ask:
      method: sampling/createMessage
      params: &params
        messages:
          - { role: user, content: { type: image, data: AA==, mimeType: image/png } }
          - { role: assistant, content: { type: text, text: A dot., annotations: { audience: [user], priority: 1 } } }
          - { role: user, content: { type: text, text: Where is it? } }
        systemPrompt: Be brief.
        modelPreferences: { hints: [{ name: small }], costPriority: 0, speedPriority: 1, intelligencePriority: 0.5 }
        includeContext: none
        temperature: 0.25
        stopSequences: [END]
        metadata: { team: blue }
        maxTokens: 50
  - do: { callback: sampling/createMessage }
    as: given
  - await: given
    returns: { ok: { params: *params } }
    rule: jsonrpc/request-reaches-callback
