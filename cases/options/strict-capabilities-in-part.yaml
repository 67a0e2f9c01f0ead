title: With strict capabilities, a subscription needs a flag of its own
since: 3
revisions: 2025-11-25
transports: http
client: { options: { strictCapabilities: true } }
server: { capabilities: { tools: {}, resources: {} } }
steps:
  - { do: { request: { method: resources/read } }, rule: options/take-effect }
  - { forbid: { method: { $either: [resources/subscribe, prompts/get] } }, rule: options/take-effect }
  - { do: { request: { method: resources/subscribe, params: { uri: "proctor://notes" } } }, as: subscribe }
  - { await: subscribe, returns: { error: $present }, rule: options/take-effect }
