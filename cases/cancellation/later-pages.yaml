title: A request for a later page can be cancelled
since: 3
revisions: 2026-07-28..
transports: http
client: { errors: true }
server:
  pages: [{ items: 1, next: second }]
  hold: [prompts/list, resources/list, resources/templates/list]
steps:
  - { do: { request: { method: prompts/list, params: { cursor: second } } }, as: prompts }
  - { expect: { method: prompts/list, params: { cursor: second } }, until: prompts }
  - do: { cancel: prompts }
  - { await: prompts, returns: &fails { error: $present }, rule: &rule cancellation/needs-no-response }
  - { do: { request: { method: resources/list, params: { cursor: second } } }, as: resources }
  - { expect: { method: resources/list, params: { cursor: second } }, until: resources }
  - do: { cancel: resources }
  - { await: resources, returns: *fails, rule: *rule }
  - { do: { request: { method: resources/templates/list, params: { cursor: second } } }, as: templates }
  - { expect: { method: resources/templates/list, params: { cursor: second } }, until: templates }
  - do: { cancel: templates }
  - { await: templates, returns: *fails, rule: *rule }
