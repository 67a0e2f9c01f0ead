title: Listings with invalid results end, and the snapshot shows which the client lets through
since: 3
breaks: its results do not fit the schema
steps:
  - offer: { results: { prompts/list: { prompts: $absent } } }
  - { do: { request: { method: prompts/list } }, as: no-prompts }
  - { await: no-prompts, returns: &ends { $either: [{ ok: $present }, { error: $present }] }, rule: jsonrpc/invalid-message-hangs-nothing }
  - offer: { results: { prompts/list: { prompts: [{ description: Has no name }] } } }
  - { do: { request: { method: prompts/list } }, as: no-name }
  - { await: no-name, returns: *ends, rule: jsonrpc/invalid-message-hangs-nothing }
  - offer: { results: { resources/list: { resources: $absent } } }
  - { do: { request: { method: resources/list } }, as: no-resources }
  - { await: no-resources, returns: *ends, rule: jsonrpc/invalid-message-hangs-nothing }
  - offer: { results: { resources/list: { resources: [{ name: notes }] } } }
  - { do: { request: { method: resources/list } }, as: no-uri }
  - { await: no-uri, returns: *ends, rule: jsonrpc/invalid-message-hangs-nothing }
  - offer: { results: { resources/templates/list: { resourceTemplates: $absent } } }
  - { do: { request: { method: resources/templates/list } }, as: no-templates }
  - { await: no-templates, returns: *ends, rule: jsonrpc/invalid-message-hangs-nothing }
  - offer: { results: { resources/templates/list: { resourceTemplates: [{ name: notes }] } } }
  - { do: { request: { method: resources/templates/list } }, as: no-template }
  - { await: no-template, returns: *ends, rule: jsonrpc/invalid-message-hangs-nothing }
  - offer: { results: { tools/list: { tools: $absent } } }
  - { do: { request: { method: tools/list } }, as: no-tools }
  - { await: no-tools, returns: *ends, rule: jsonrpc/invalid-message-hangs-nothing }
  - offer: { results: { tools/list: { tools: [{ name: bare }] } } }
  - { do: { request: { method: tools/list } }, as: no-schema }
  - { await: no-schema, returns: *ends, rule: jsonrpc/invalid-message-hangs-nothing }
  - offer: { results: { tools/list: {} } }
