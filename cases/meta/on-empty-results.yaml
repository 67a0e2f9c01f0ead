title: Requests whose result is empty are sent with their parameters, and succeed
since: 3
revisions: ..2025-11-25
transports: [http, sse]
client: { errors: true }
server: { capabilities: { tools: {}, logging: {}, resources: { subscribe: true } } }
steps:
  - do: { request: { method: logging/setLevel, params: { level: error, _meta: &own { com.example/trace: a1 } } } }
    as: level
  - { expect: { method: logging/setLevel, params: { level: error } }, until: level }
  - { await: level, returns: { ok: $present }, rule: &rule lifecycle/base-protocol-supported }
  - { do: { request: { method: resources/subscribe, params: { uri: "proctor://notes", _meta: *own } } }, as: subscribe }
  - { expect: { method: resources/subscribe, params: { uri: "proctor://notes" } }, until: subscribe }
  - { await: subscribe, returns: { ok: $present }, rule: *rule }
  - do: { request: { method: resources/unsubscribe, params: { uri: "proctor://notes", _meta: *own } } }
    as: unsubscribe
  - { expect: { method: resources/unsubscribe, params: { uri: "proctor://notes" } }, until: unsubscribe }
  - { await: unsubscribe, returns: { ok: $present }, rule: *rule }
  - { do: { request: { method: ping, params: { _meta: *own } } }, as: ping }
  - { expect: { method: ping }, until: ping }
  - { await: ping, returns: { ok: $present }, rule: *rule }
  # An empty result may have `_meta`.
  - offer: { results: { logging/setLevel: { _meta: *own } } }
  - { do: { request: { method: logging/setLevel } }, as: level-with-meta }
  - { await: level-with-meta, returns: { ok: $present }, rule: *rule }
  - offer: { results: { resources/subscribe: { _meta: *own } } }
  - { do: { request: { method: resources/subscribe } }, as: subscribe-with-meta }
  - { await: subscribe-with-meta, returns: { ok: $present }, rule: *rule }
  - offer: { results: { resources/unsubscribe: { _meta: *own } } }
  - { do: { request: { method: resources/unsubscribe } }, as: unsubscribe-with-meta }
  - { await: unsubscribe-with-meta, returns: { ok: $present }, rule: *rule }
  - offer: { results: { ping: { _meta: *own } } }
  - { do: { request: { method: ping } }, as: ping-with-meta }
  - { await: ping-with-meta, returns: { ok: $present }, rule: *rule }
