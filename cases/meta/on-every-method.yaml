title: The application's own `_meta` is sent with each kind of request
since: 3
revisions: 2025-11-25..
transports: http
client: { errors: true }
steps:
  - do: { request: { method: prompts/get, params: { name: greeting, _meta: &own { com.example/trace: a1 } } } }
    as: prompt
  - { expect: { method: prompts/get, params: { _meta: *own } }, until: prompt, rule: &rule meta/application-keys-sent }
  - reply: {}
  - await: prompt
  - { do: { request: { method: resources/read, params: { uri: "proctor://notes", _meta: *own } } }, as: read }
  - { expect: { method: resources/read, params: { _meta: *own } }, until: read, rule: *rule }
  - reply: {}
  - await: read
  - { do: { request: { method: tools/list, params: { _meta: *own } } }, as: tools }
  - { expect: { method: tools/list, params: { _meta: *own } }, until: tools, rule: *rule }
  - await: tools
  - { do: { request: { method: prompts/list, params: { _meta: *own } } }, as: prompts }
  - { expect: { method: prompts/list, params: { _meta: *own } }, until: prompts, rule: *rule }
  - await: prompts
  - { do: { request: { method: resources/list, params: { _meta: *own } } }, as: resources }
  - { expect: { method: resources/list, params: { _meta: *own } }, until: resources, rule: *rule }
  - await: resources
  - { do: { request: { method: resources/templates/list, params: { _meta: *own } } }, as: templates }
  - { expect: { method: resources/templates/list, params: { _meta: *own } }, until: templates, rule: *rule }
  - await: templates
