title: With strict capabilities, every request for a declared capability works
since: 3
revisions: 2025-11-25
transports: http
client: { options: { strictCapabilities: true } }
server:
  capabilities: { tools: {}, prompts: {}, resources: { subscribe: true }, logging: {}, completions: {} }
  results: { completion/complete: { completion: { values: [] } } }
steps:
  - { do: { request: { method: prompts/list } }, rule: options/take-effect }
  - { do: { request: { method: prompts/get } }, rule: options/take-effect }
  - { do: { request: { method: resources/list } }, rule: options/take-effect }
  - { do: { request: { method: resources/templates/list } }, rule: options/take-effect }
  - { do: { request: { method: resources/read } }, rule: options/take-effect }
  - { do: { request: { method: resources/subscribe, params: { uri: "proctor://notes" } } }, rule: options/take-effect }
  - { do: { request: { method: resources/unsubscribe, params: { uri: "proctor://notes" } } }, rule: options/take-effect }
  - { do: { request: { method: logging/setLevel, params: { level: info } } }, rule: options/take-effect }
  - do:
      request: { method: completion/complete, params: { ref: { type: ref/prompt, name: greeting }, argument: { name: who, value: a } } }
    rule: options/take-effect
  - { do: { request: { method: tools/list } }, rule: options/take-effect }
  - { do: { request: { method: tools/call } }, rule: options/take-effect }
