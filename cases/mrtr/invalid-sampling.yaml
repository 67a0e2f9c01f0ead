title: Calls end although their sampling requests are invalid
since: 3
revisions: 2026-07-28..
transports: http
breaks: its input requests do not fit the schema
client: { errors: true, sampling: { tools: true } }
steps:
  - { do: call, as: nothing }
  - reply:
      result:
        resultType: input_required
        inputRequests: { a: { method: sampling/createMessage, params: {} } }
  - await: nothing
    returns: &ends { $either: [{ ok: $present }, { error: $present }] }
    rule: &rule jsonrpc/invalid-message-hangs-nothing
  - { do: call, as: wrong-types }
  - reply:
      result:
        resultType: input_required
        inputRequests:
          a:
            method: sampling/createMessage
            params: { messages: 1, systemPrompt: 1, includeContext: 1, temperature: [], maxTokens: [], stopSequences: 1 }
  - { await: wrong-types, returns: *ends, rule: *rule }
  - { do: call, as: more-wrong-types }
  - reply:
      result:
        resultType: input_required
        inputRequests:
          a:
            method: sampling/createMessage
            params: { messages: [], maxTokens: 1, modelPreferences: 1, metadata: 1, tools: 1, toolChoice: 1, _meta: 1 }
  - { await: more-wrong-types, returns: *ends, rule: *rule }
  - { do: call, as: fraction }
  - reply:
      result:
        resultType: input_required
        inputRequests:
          a:
            method: sampling/createMessage
            params: { messages: [], maxTokens: 1.5, stopSequences: [1], toolChoice: { mode: always } }
  - { await: fraction, returns: *ends, rule: *rule }
  - { do: call, as: hints }
  - reply:
      result:
        resultType: input_required
        inputRequests:
          a:
            method: sampling/createMessage
            params: { messages: [], maxTokens: 1, modelPreferences: { hints: [{ name: 1 }] } }
  - { await: hints, returns: *ends, rule: *rule }
  - { do: call, as: below }
  - reply:
      result:
        resultType: input_required
        inputRequests:
          a:
            method: sampling/createMessage
            params: { modelPreferences: { costPriority: -0.1, speedPriority: -0.1, intelligencePriority: -0.1 } }
  - { await: below, returns: *ends, rule: *rule }
  - { do: call, as: above }
  - reply:
      result:
        resultType: input_required
        inputRequests:
          a:
            method: sampling/createMessage
            params: { modelPreferences: { costPriority: 1.1, speedPriority: 1.1, intelligencePriority: 1.1 } }
  - { await: above, returns: *ends, rule: *rule }
  - { do: call, as: empty-block }
  - reply:
      result:
        resultType: input_required
        inputRequests: { a: { method: sampling/createMessage, params: { messages: [{ role: user, content: {} }] } } }
  - { await: empty-block, returns: *ends, rule: *rule }
  - { do: call, as: tool-use }
  - reply:
      result:
        resultType: input_required
        inputRequests:
          a:
            method: sampling/createMessage
            params: { messages: [{ role: user, content: { type: tool_use, id: 1, name: 1, input: 1, _meta: 1 } }] }
  - { await: tool-use, returns: *ends, rule: *rule }
  - { do: call, as: tool-result }
  - reply:
      result:
        resultType: input_required
        inputRequests:
          a:
            method: sampling/createMessage
            params: { messages: [{ role: user, content: { type: tool_result, toolUseId: 1, content: 1, isError: [] } }] }
  - { await: tool-result, returns: *ends, rule: *rule }
