title: Listings that the application asks for end although the server has declared none of them
since: 3
revisions: 2025-11-25..
transports: http
client: { errors: true }
server: { capabilities: {} }
ends: true
steps:
  - { do: { request: { method: tools/list } }, as: tools }
  - await: tools
    returns: &ends { $either: [{ ok: $present }, { error: $present }] }
    rule: &rule lifecycle/stays-usable
  - { do: { request: { method: prompts/list } }, as: prompts }
  - { await: prompts, returns: *ends, rule: *rule }
  - { do: { request: { method: resources/list } }, as: resources }
  - { await: resources, returns: *ends, rule: *rule }
  - { do: { request: { method: resources/templates/list } }, as: templates }
  - { await: templates, returns: *ends, rule: *rule }
