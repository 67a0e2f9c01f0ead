title: Each kind of request can be cancelled
since: 3
revisions: 2025-11-25
transports: http
client: { errors: true }
server:
  capabilities: { tools: {}, prompts: {}, resources: { subscribe: true }, completions: {}, logging: {} }
  hold:
    [prompts/list, resources/list, resources/templates/list, completion/complete, logging/setLevel,
     resources/subscribe, resources/unsubscribe]
steps:
  - { do: { request: { method: prompts/list } }, as: prompts }
  - { expect: { method: prompts/list }, until: prompts }
  - do: { cancel: prompts }
  - { await: prompts, returns: &fails { error: $present }, rule: &rule cancellation/needs-no-response }
  - { do: { request: { method: resources/list } }, as: resources }
  - { expect: { method: resources/list }, until: resources }
  - do: { cancel: resources }
  - { await: resources, returns: *fails, rule: *rule }
  - { do: { request: { method: resources/templates/list } }, as: templates }
  - { expect: { method: resources/templates/list }, until: templates }
  - do: { cancel: templates }
  - { await: templates, returns: *fails, rule: *rule }
  - { do: { request: { method: prompts/get } }, as: prompt }
  - { expect: { method: prompts/get }, until: prompt }
  - do: { cancel: prompt }
  - { await: prompt, returns: *fails, rule: *rule }
  - { do: { request: { method: resources/read } }, as: read }
  - { expect: { method: resources/read }, until: read }
  - do: { cancel: read }
  - { await: read, returns: *fails, rule: *rule }
  - { do: { request: { method: completion/complete } }, as: completion }
  - { expect: { method: completion/complete }, until: completion }
  - do: { cancel: completion }
  - { await: completion, returns: *fails, rule: *rule }
  - { do: { request: { method: logging/setLevel } }, as: level }
  - { expect: { method: logging/setLevel }, until: level }
  - do: { cancel: level }
  - { await: level, returns: *fails, rule: *rule }
  - { do: { request: { method: resources/subscribe } }, as: subscribe }
  - { expect: { method: resources/subscribe }, until: subscribe }
  - do: { cancel: subscribe }
  - { await: subscribe, returns: *fails, rule: *rule }
  - { do: { request: { method: resources/unsubscribe } }, as: unsubscribe }
  - { expect: { method: resources/unsubscribe }, until: unsubscribe }
  - do: { cancel: unsubscribe }
  - { await: unsubscribe, returns: *fails, rule: *rule }
