title: Each error that the specification defines reaches the application with its code and data
since: 3
breaks: it gives the code -32002, which 2026-07-28 reserves
revisions: 2025-11-25..
transports: http
client: { errors: true }
steps:
  - { do: { request: { method: resources/read } }, as: parse }
  - reply: { error: { code: -32700, message: Refused } }
  - { await: parse, returns: { error: { code: -32700 } }, rule: &rule jsonrpc/error-code-and-data-reach-application }
  - { do: { request: { method: resources/read } }, as: request }
  - reply: { error: { code: -32600, message: Refused } }
  - { await: request, returns: { error: { code: -32600 } }, rule: *rule }
  - { do: { request: { method: resources/read } }, as: method }
  - reply: { error: { code: -32601, message: Refused } }
  - { await: method, returns: { error: { code: -32601 } }, rule: *rule }
  - { do: { request: { method: resources/read } }, as: params }
  - reply: { error: { code: -32602, message: Refused } }
  - { await: params, returns: { error: { code: -32602 } }, rule: *rule }
  - { do: { request: { method: resources/read } }, as: internal }
  - reply: { error: { code: -32603, message: Refused } }
  - { await: internal, returns: { error: { code: -32603 } }, rule: *rule }
  - { do: { request: { method: resources/read } }, as: lowest-own }
  - reply: { error: { code: -32000, message: Refused } }
  - { await: lowest-own, returns: { error: { code: -32000 } }, rule: *rule }
  - { do: { request: { method: resources/read } }, as: next-own }
  - reply: { error: { code: -32001, message: Refused } }
  - { await: next-own, returns: { error: { code: -32001 } }, rule: *rule }
  - { do: { request: { method: resources/read } }, as: unknown-uri }
  - reply: { error: { code: -32602, message: Refused, data: &uri { uri: "proctor://notes" } } }
  - { await: unknown-uri, returns: { error: { code: -32602, data: *uri } }, rule: *rule }
  - { do: { request: { method: resources/read } }, as: uri-and-more }
  - reply: { error: { code: -32602, message: Refused, data: &more { uri: "proctor://notes", hint: Ask later } } }
  - { await: uri-and-more, returns: { error: { code: -32602, data: *more } }, rule: *rule }
  - { do: { request: { method: resources/read } }, as: uri-as-number }
  - reply: { error: { code: -32602, message: Refused, data: { uri: 1 } } }
  - { await: uri-as-number, returns: { error: { code: -32602 } }, rule: *rule }
  - { do: { request: { method: resources/read } }, as: uri-with-other-code }
  - reply: { error: { code: -32603, message: Refused, data: *uri } }
  - { await: uri-with-other-code, returns: { error: { code: -32603 } }, rule: *rule }
  - { do: { request: { method: resources/read } }, as: not-found-bare }
  - reply: { error: { code: -32002, message: Refused } }
  - { await: not-found-bare, returns: { error: { code: -32002 } }, rule: *rule }
  - { do: { request: { method: resources/read } }, as: not-found }
  - reply: { error: { code: -32002, message: Refused, data: *more } }
  - { await: not-found, returns: { error: { code: { $either: [-32002, -32602] } } }, rule: *rule }
