title: With strict capabilities, no request is sent for a capability that the server lacks
since: 3
revisions: 2025-11-25
transports: http
ends: true
client: { options: { strictCapabilities: true } }
server: { capabilities: {} }
steps:
  - { do: { request: { method: ping } }, rule: options/take-effect }
  - { forbid: { id: $present }, rule: options/take-effect }
  - { do: { request: { method: prompts/list } }, as: prompts }
  - { await: prompts, returns: { error: $present }, rule: options/take-effect }
  - { do: { request: { method: resources/list } }, as: resources }
  - { await: resources, returns: { error: $present }, rule: options/take-effect }
  - { do: { request: { method: resources/templates/list } }, as: templates }
  - { await: templates, returns: { error: $present }, rule: options/take-effect }
  - { do: { request: { method: resources/subscribe, params: { uri: "proctor://notes" } } }, as: subscribe }
  - { await: subscribe, returns: { error: $present }, rule: options/take-effect }
  - { do: { request: { method: resources/unsubscribe, params: { uri: "proctor://notes" } } }, as: unsubscribe }
  - { await: unsubscribe, returns: { error: $present }, rule: options/take-effect }
  - { do: { request: { method: logging/setLevel, params: { level: info } } }, as: level }
  - { await: level, returns: { error: $present }, rule: options/take-effect }
  - do:
      request: { method: completion/complete, params: { ref: { type: ref/prompt, name: greeting }, argument: { name: who, value: a } } }
    as: completion
  - { await: completion, returns: { error: $present }, rule: options/take-effect }
  - { do: { request: { method: tools/list } }, as: tools }
  - { await: tools, returns: { error: $present }, rule: options/take-effect }
  - do: try_call
