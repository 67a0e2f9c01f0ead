title: A cache that is full forgets its oldest result
since: 3
revisions: 2026-07-28..
transports: http
client: { options: { cache: { maxEntries: 2 } } }
server:
  results: { resources/read: { ttlMs: 60000 } }
  contents: [{ uri: "proctor://a", text: A }, { uri: "proctor://b", text: B }, { uri: "proctor://c", text: C }]
steps:
  - do: { request: { method: resources/read, params: { uri: "proctor://a" } } }
  - do: { request: { method: resources/read, params: { uri: "proctor://b" } } }
  - do: { request: { method: resources/read, params: { uri: "proctor://c" } } }
  - { forbid: { method: resources/read, params: { uri: "proctor://b" } }, rule: options/take-effect }
  - do: { request: { method: resources/read, params: { uri: "proctor://b" } } }
  - do: { request: { method: resources/read, params: { uri: "proctor://a" } } }
  - { expect: { method: resources/read, params: { uri: "proctor://a" } }, rule: options/take-effect }
