title: Requests end whatever `resultType` their results have
since: 3
revisions: 2025-11-25..
transports: http
breaks: its results have a resultType that their method cannot have
client: { errors: true }
server: { capabilities: { tools: {}, prompts: {}, resources: {}, completions: {} } }
steps:
  - { do: { request: { method: prompts/get } }, as: type-complete }
  - reply: { result: { resultType: complete } }
  - await: type-complete
    returns: &ends { $either: [{ ok: $present }, { error: $present }] }
    rule: &rule jsonrpc/invalid-message-hangs-nothing
  - { do: { request: { method: prompts/get } }, as: type-number }
  - reply: { result: { resultType: 1 } }
  - { await: type-number, returns: *ends, rule: *rule }
  - { do: { request: { method: prompts/get } }, as: type-null }
  - reply: { result: { resultType: null } }
  - { await: type-null, returns: *ends, rule: *rule }
  - { do: { request: { method: prompts/get } }, as: type-empty }
  - reply: { result: { resultType: "" } }
  - { await: type-empty, returns: *ends, rule: *rule }
  - { do: { request: { method: prompts/get } }, as: type-upper-case }
  - reply: { result: { resultType: COMPLETE } }
  - { await: type-upper-case, returns: *ends, rule: *rule }
  - { do: { request: { method: prompts/get } }, as: type-task }
  - reply: { result: { resultType: task } }
  - { await: type-task, returns: *ends, rule: *rule }
  - { do: { request: { method: resources/read } }, as: unknown-for-read }
  - reply: { result: { resultType: com.example/partial } }
  - { await: unknown-for-read, returns: *ends, rule: *rule }
  - { do: { request: { method: resources/read } }, as: absent-for-read }
  - reply: { result: { resultType: $absent } }
  - { await: absent-for-read, returns: *ends, rule: *rule }
  - offer: { results: { prompts/list: { resultType: $absent } } }
  - { do: { request: { method: prompts/list } }, as: prompts-absent }
  - { await: prompts-absent, returns: *ends, rule: *rule }
  - offer: { results: { prompts/list: { resultType: com.example/partial } } }
  - { do: { request: { method: prompts/list } }, as: prompts-unknown }
  - { await: prompts-unknown, returns: *ends, rule: *rule }
  - offer: { results: { prompts/list: { resultType: input_required } } }
  - { do: { request: { method: prompts/list } }, as: prompts-needs-input }
  - { await: prompts-needs-input, returns: *ends, rule: *rule }
  - offer: { results: { resources/list: { resultType: $absent } } }
  - { do: { request: { method: resources/list } }, as: resources-absent }
  - { await: resources-absent, returns: *ends, rule: *rule }
  - offer: { results: { resources/list: { resultType: com.example/partial } } }
  - { do: { request: { method: resources/list } }, as: resources-unknown }
  - { await: resources-unknown, returns: *ends, rule: *rule }
  - offer: { results: { resources/list: { resultType: input_required } } }
  - { do: { request: { method: resources/list } }, as: resources-needs-input }
  - { await: resources-needs-input, returns: *ends, rule: *rule }
  - offer: { results: { resources/templates/list: { resultType: $absent } } }
  - { do: { request: { method: resources/templates/list } }, as: templates-absent }
  - { await: templates-absent, returns: *ends, rule: *rule }
  - offer: { results: { resources/templates/list: { resultType: com.example/partial } } }
  - { do: { request: { method: resources/templates/list } }, as: templates-unknown }
  - { await: templates-unknown, returns: *ends, rule: *rule }
  - offer: { results: { resources/templates/list: { resultType: input_required } } }
  - { do: { request: { method: resources/templates/list } }, as: templates-needs-input }
  - { await: templates-needs-input, returns: *ends, rule: *rule }
  - offer: { results: { completion/complete: { resultType: $absent } } }
  - { do: { request: { method: completion/complete } }, as: completion-absent }
  - { await: completion-absent, returns: *ends, rule: *rule }
  - offer: { results: { completion/complete: { resultType: com.example/partial } } }
  - { do: { request: { method: completion/complete } }, as: completion-unknown }
  - { await: completion-unknown, returns: *ends, rule: *rule }
  - offer: { results: { completion/complete: { resultType: input_required } } }
  - { do: { request: { method: completion/complete } }, as: completion-needs-input }
  - { await: completion-needs-input, returns: *ends, rule: *rule }
  - offer: { results: { tools/list: { resultType: $absent } } }
  - { do: { request: { method: tools/list } }, as: tools-absent }
  - { await: tools-absent, returns: *ends, rule: *rule }
  - offer: { results: { tools/list: { resultType: com.example/partial } } }
  - { do: { request: { method: tools/list } }, as: tools-unknown }
  - { await: tools-unknown, returns: *ends, rule: *rule }
  - offer: { results: { tools/list: { resultType: input_required } } }
  - { do: { request: { method: tools/list } }, as: tools-needs-input }
  - { await: tools-needs-input, returns: *ends, rule: *rule }
  - offer: { results: { tools/list: {} } }
