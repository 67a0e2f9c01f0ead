title: Requests end although their empty results have other members
since: 3
revisions: ..2025-11-25
transports: [http, sse]
breaks: its results do not fit the schema
client: { errors: true }
server: { capabilities: { tools: {}, logging: {}, resources: { subscribe: true } } }
steps:
  - offer: { results: { logging/setLevel: { later: 1 } } }
  - { do: { request: { method: logging/setLevel } }, as: level-unknown }
  - await: level-unknown
    returns: &ends { $either: [{ ok: $present }, { error: $present }] }
    rule: &rule jsonrpc/invalid-message-hangs-nothing
  - offer: { results: { logging/setLevel: { resultType: 1 } } }
  - { do: { request: { method: logging/setLevel } }, as: level-type }
  - { await: level-type, returns: *ends, rule: *rule }
  - offer: { results: { resources/subscribe: { later: 1 } } }
  - { do: { request: { method: resources/subscribe } }, as: subscribe-unknown }
  - { await: subscribe-unknown, returns: *ends, rule: *rule }
  - offer: { results: { resources/subscribe: { resultType: 1 } } }
  - { do: { request: { method: resources/subscribe } }, as: subscribe-type }
  - { await: subscribe-type, returns: *ends, rule: *rule }
  - offer: { results: { resources/unsubscribe: { later: 1 } } }
  - { do: { request: { method: resources/unsubscribe } }, as: unsubscribe-unknown }
  - { await: unsubscribe-unknown, returns: *ends, rule: *rule }
  - offer: { results: { resources/unsubscribe: { resultType: 1 } } }
  - { do: { request: { method: resources/unsubscribe } }, as: unsubscribe-type }
  - { await: unsubscribe-type, returns: *ends, rule: *rule }
  - offer: { results: { ping: { later: 1 } } }
  - { do: { request: { method: ping } }, as: ping-unknown }
  - { await: ping-unknown, returns: *ends, rule: *rule }
  - offer: { results: { ping: { resultType: 1 } } }
  - { do: { request: { method: ping } }, as: ping-type }
  - { await: ping-type, returns: *ends, rule: *rule }
