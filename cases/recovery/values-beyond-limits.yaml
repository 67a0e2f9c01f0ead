title: Requests end whether the values in their results are just within their limits or just beyond
since: 3
revisions: 2025-11-25..
transports: http
breaks: its results do not fit the schema
client: { errors: true }
server: { capabilities: { tools: {}, prompts: {}, resources: {}, completions: {} } }
steps:
  - { do: { request: { method: tools/call } }, as: priority-below }
  - reply: { result: { content: [{ type: text, text: a, annotations: { priority: -0.01 } }] } }
  - await: priority-below
    returns: &ends { $either: [{ ok: $present }, { error: $present }] }
    rule: &rule jsonrpc/invalid-message-hangs-nothing
  - { do: { request: { method: tools/call } }, as: priority-lowest }
  - reply: { result: { content: [{ type: text, text: a, annotations: { priority: 0 } }] } }
  - { await: priority-lowest, returns: *ends, rule: *rule }
  - { do: { request: { method: tools/call } }, as: priority-highest }
  - reply: { result: { content: [{ type: text, text: a, annotations: { priority: 1 } }] } }
  - { await: priority-highest, returns: *ends, rule: *rule }
  - { do: { request: { method: tools/call } }, as: priority-above }
  - reply: { result: { content: [{ type: text, text: a, annotations: { priority: 1.01 } }] } }
  - { await: priority-above, returns: *ends, rule: *rule }
  - { do: { request: { method: tools/call } }, as: no-date }
  - reply: { result: { content: [{ type: text, text: a, annotations: { lastModified: yesterday } }] } }
  - { await: no-date, returns: *ends, rule: *rule }
  - { do: { request: { method: tools/call } }, as: no-time-zone }
  - reply: { result: { content: [{ type: text, text: a, annotations: { lastModified: "2026-01-02T03:04:05" } }] } }
  - { await: no-time-zone, returns: *ends, rule: *rule }
  - offer: { results: { completion/complete: { completion: { values: [{ $many: 100, of: "v{n}" }] } } } }
  - { do: { request: { method: completion/complete } }, as: values-100 }
  - { await: values-100, returns: *ends, rule: *rule }
  - offer: { results: { completion/complete: { completion: { values: [{ $many: 101, of: "v{n}" }] } } } }
  - { do: { request: { method: completion/complete } }, as: values-101 }
  - { await: values-101, returns: *ends, rule: *rule }
  - offer: { results: { completion/complete: { completion: { values: [], total: 1.5 } } } }
  - { do: { request: { method: completion/complete } }, as: total-with-fraction }
  - { await: total-with-fraction, returns: *ends, rule: *rule }
  - offer: { results: { completion/complete: { completion: {} } } }
  - { do: { request: { method: completion/complete } }, as: no-values }
  - { await: no-values, returns: *ends, rule: *rule }
  - offer: { results: { resources/list: { resources: [{ name: a, uri: "proctor://a", size: 1.5 }] } } }
  - { do: { request: { method: resources/list } }, as: size-with-fraction }
  - { await: size-with-fraction, returns: *ends, rule: *rule }
  - offer: { results: { prompts/list: { prompts: [{ $many: 9, of: {} }] } } }
  - { do: { request: { method: prompts/list } }, as: faults-9 }
  - { await: faults-9, returns: *ends, rule: *rule }
  - offer: { results: { prompts/list: { prompts: [{ $many: 10, of: {} }] } } }
  - { do: { request: { method: prompts/list } }, as: faults-10 }
  - { await: faults-10, returns: *ends, rule: *rule }
  - offer: { results: { prompts/list: { prompts: [{ $many: 11, of: {} }] } } }
  - { do: { request: { method: prompts/list } }, as: faults-11 }
  - { await: faults-11, returns: *ends, rule: *rule }
  - offer: { results: { prompts/list: { prompts: [{ $many: 3, of: { name: a, arguments: [{ $many: 4, of: {} }] } }] } } }
  - { do: { request: { method: prompts/list } }, as: nested-faults }
  - { await: nested-faults, returns: *ends, rule: *rule }
  - { do: { request: { method: tools/call } }, as: faults-in-content }
  - reply: { result: { content: [{ $many: 30, of: { type: video } }] } }
  - { await: faults-in-content, returns: *ends, rule: *rule }
  - { do: { request: { method: tools/call } }, as: faults-within-a-block }
  - reply: { result: { content: [{ type: text, text: a, annotations: { audience: [{ $many: 12, of: model }] } }] } }
  - { await: faults-within-a-block, returns: *ends, rule: *rule }
  - offer: { results: { prompts/list: { prompts: [{ name: a }] } } }
  - { do: { request: { method: prompts/list } }, as: valid-again }
  - { await: valid-again, returns: *ends, rule: *rule }
