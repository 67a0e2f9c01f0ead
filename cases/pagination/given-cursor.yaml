title: A cursor that the application gives is sent, and its page is not taken for the list
since: 3
revisions: 2026-07-28..
transports: http
client: { errors: true }
server:
  tools: [{ name: last, inputSchema: { type: object } }]
  resources: [{ name: last, uri: "proctor://last" }]
  templates: [{ name: first, uriTemplate: "proctor://a/{b}" }, { name: last, uriTemplate: "proctor://c/{d}" }]
  pages: [{ items: 1, next: second }]
  results:
    { tools/list: &fresh { ttlMs: 60000 }, prompts/list: *fresh, resources/list: *fresh, resources/templates/list: *fresh }
steps:
  - { do: { request: { method: tools/list } }, as: tools }
  - { await: tools, returns: &works { ok: $present }, rule: &rule pagination/paged-and-unpaged }
  - { do: { request: { method: tools/list, params: { cursor: second } } }, as: tools-page }
  - { await: tools-page, returns: { ok: { tools: { $not: { $contains: { name: add_numbers } } } } }, rule: *rule }
  - { do: { request: { method: tools/list } }, as: tools-again }
  - { await: tools-again, returns: { ok: { tools: { $contains: { name: add_numbers } } } }, rule: *rule }
  - { do: { request: { method: prompts/list } }, as: prompts }
  - { await: prompts, returns: *works, rule: *rule }
  - { do: { request: { method: prompts/list, params: { cursor: second } } }, as: prompts-page }
  - { await: prompts-page, returns: { ok: { prompts: { $not: { $contains: { name: greeting } } } } }, rule: *rule }
  - { do: { request: { method: prompts/list } }, as: prompts-again }
  - { await: prompts-again, returns: { ok: { prompts: { $contains: { name: greeting } } } }, rule: *rule }
  - { do: { request: { method: resources/list } }, as: resources }
  - { await: resources, returns: *works, rule: *rule }
  - { do: { request: { method: resources/list, params: { cursor: second } } }, as: resources-page }
  - { await: resources-page, returns: { ok: { resources: { $not: { $contains: { name: notes } } } } }, rule: *rule }
  - { do: { request: { method: resources/list } }, as: resources-again }
  - { await: resources-again, returns: { ok: { resources: { $contains: { name: notes } } } }, rule: *rule }
  - { do: { request: { method: resources/templates/list } }, as: templates }
  - { await: templates, returns: *works, rule: *rule }
  - { do: { request: { method: resources/templates/list, params: { cursor: second } } }, as: templates-page }
  - await: templates-page
    returns: { ok: { resourceTemplates: { $not: { $contains: { name: first } } } } }
    rule: *rule
  - { do: { request: { method: resources/templates/list } }, as: templates-again }
  - { await: templates-again, returns: { ok: { resourceTemplates: { $contains: { name: first } } } }, rule: *rule }
