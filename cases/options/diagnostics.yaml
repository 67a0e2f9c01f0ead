title: The snapshot shows what the library reports of messages that it cannot use
since: 3
revisions: 2025-11-25..
transports: [stdio, http]
breaks: it sends messages that are invalid, or that answer nothing
client: { notifications: true, options: { diagnostics: true } }
server: { capabilities: { tools: {}, logging: {} }, habits: [sse-replies] }
steps:
  - { do: call, as: stray-progress-call }
  - send: { method: notifications/progress, params: { progressToken: unknown, progress: 1 } }
  - reply: {}
  - { await: stray-progress-call }
  - do: try_call
  - { do: { use: { option: diagnostics } }, as: stray-progress }
  - { await: stray-progress, returns: { ok: $present }, rule: options/take-effect }
  - { do: call, as: invalid-params-call }
  - send: { method: notifications/message, params: { level: loud, data: A } }
  - reply: {}
  - { await: invalid-params-call }
  - do: try_call
  - { do: { use: { option: diagnostics } }, as: invalid-params }
  - { await: invalid-params, returns: { ok: $present }, rule: options/take-effect }
  - { do: call, as: unknown-method-call }
  - send: { method: notifications/com.example/news }
  - reply: {}
  - { await: unknown-method-call }
  - do: try_call
  - { do: { use: { option: diagnostics } }, as: unknown-method }
  - { await: unknown-method, returns: { ok: $present }, rule: options/take-effect }
  - { do: call, as: no-message-call }
  - send: { level: info }
  - reply: {}
  - { await: no-message-call }
  - do: try_call
  - { do: { use: { option: diagnostics } }, as: no-message }
  - { await: no-message, returns: { ok: $present }, rule: options/take-effect }
  - { do: { request: { method: prompts/list } }, as: undeclared }
  - { await: undeclared }
  - { do: { use: { option: diagnostics } }, as: last }
  - { await: last, returns: { ok: $present }, rule: options/take-effect }
