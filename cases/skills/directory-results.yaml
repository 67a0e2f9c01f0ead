# The specification binds the server here. The snapshot shows which of these the client lets through.
title: Reading a directory ends when the result has items that are not its children
since: 3
revisions: 2026-07-28..
transports: http
breaks: its directory reads have wrong items
client: { extensions: [skills], errors: true }
server:
  skills:
    - { directory: "skill://acme/forms", files: [{ path: a }] }
steps:
  - offer: { results: { resources/directory/read: { resources: [] } } }
  - { do: { request: { method: resources/directory/read, params: { uri: "skill://acme/forms" } } }, as: empty }
  - await: empty
    returns: &ends { $either: [{ ok: $present }, { error: $present }] }
    rule: jsonrpc/invalid-message-hangs-nothing
  - offer: { results: { resources/directory/read: { resources: [{ uri: "skill://acme/forms/a/b", name: a }] } } }
  - { do: { request: { method: resources/directory/read, params: { uri: "skill://acme/forms" } } }, as: grandchild }
  - { await: grandchild, returns: *ends, rule: jsonrpc/invalid-message-hangs-nothing }
  - offer: { results: { resources/directory/read: { resources: [{ uri: "skill://acme/forms", name: a }] } } }
  - { do: { request: { method: resources/directory/read, params: { uri: "skill://acme/forms" } } }, as: itself }
  - { await: itself, returns: *ends, rule: jsonrpc/invalid-message-hangs-nothing }
  - offer: { results: { resources/directory/read: { resources: [{ uri: "skill://acme/forms/", name: a }] } } }
  - { do: { request: { method: resources/directory/read, params: { uri: "skill://acme/forms" } } }, as: with-slash }
  - { await: with-slash, returns: *ends, rule: jsonrpc/invalid-message-hangs-nothing }
  - offer: { results: { resources/directory/read: { resources: [{ uri: "skill://acme/forms-old", name: a }] } } }
  - { do: { request: { method: resources/directory/read, params: { uri: "skill://acme/forms" } } }, as: longer-name }
  - { await: longer-name, returns: *ends, rule: jsonrpc/invalid-message-hangs-nothing }
  - offer: { results: { resources/directory/read: { resources: [{ uri: "skill://acme/other/a", name: a }] } } }
  - { do: { request: { method: resources/directory/read, params: { uri: "skill://acme/forms" } } }, as: sibling }
  - { await: sibling, returns: *ends, rule: jsonrpc/invalid-message-hangs-nothing }
  - offer: { results: { resources/directory/read: { resources: [{ uri: "skill://acme/forms/..", name: a }] } } }
  - { do: { request: { method: resources/directory/read, params: { uri: "skill://acme/forms" } } }, as: parent }
  - { await: parent, returns: *ends, rule: jsonrpc/invalid-message-hangs-nothing }
  - offer: { results: { resources/directory/read: { resources: [{ uri: "skill://acme/forms/a?b", name: a }] } } }
  - { do: { request: { method: resources/directory/read, params: { uri: "skill://acme/forms" } } }, as: query }
  - { await: query, returns: *ends, rule: jsonrpc/invalid-message-hangs-nothing }
  - offer: { results: { resources/directory/read: { resources: [&item { uri: "skill://acme/forms/a", name: a }, *item] } } }
  - { do: { request: { method: resources/directory/read, params: { uri: "skill://acme/forms" } } }, as: twice }
  - { await: twice, returns: *ends, rule: jsonrpc/invalid-message-hangs-nothing }
  - offer: { results: { resources/directory/read: { resources: [{ uri: "skill://other/forms/a", name: a }] } } }
  - do: { request: { method: resources/directory/read, params: { uri: "skill://acme/forms" } } }
    as: other-authority
  - { await: other-authority, returns: *ends, rule: jsonrpc/invalid-message-hangs-nothing }
  - offer: { results: { resources/directory/read: { resources: [{ uri: "other://acme/forms/a", name: a }] } } }
  - { do: { request: { method: resources/directory/read, params: { uri: "skill://acme/forms" } } }, as: other-scheme }
  - { await: other-scheme, returns: *ends, rule: jsonrpc/invalid-message-hangs-nothing }
  - offer: { results: { resources/directory/read: { resources: [{ uri: "skill://acme/forms/a" }] } } }
  - { do: { request: { method: resources/directory/read, params: { uri: "skill://acme/forms" } } }, as: no-name }
  - { await: no-name, returns: *ends, rule: jsonrpc/invalid-message-hangs-nothing }
  - offer: { results: { resources/directory/read: { resources: $absent } } }
  - { do: { request: { method: resources/directory/read, params: { uri: "skill://acme/forms" } } }, as: no-list }
  - { await: no-list, returns: *ends, rule: jsonrpc/invalid-message-hangs-nothing }
  - offer: { results: { resources/directory/read: { ttlMs: $absent, cacheScope: $absent } } }
  - { do: { request: { method: resources/directory/read, params: { uri: "skill://acme/forms" } } }, as: no-lifetime }
  - { await: no-lifetime, returns: *ends, rule: jsonrpc/invalid-message-hangs-nothing }
  - offer: { results: { resources/directory/read: { resources: [] } } }
  - do: { request: { method: resources/directory/read, params: { uri: "skill://acme/forms/" } } }
    as: asked-with-slash
  - { await: asked-with-slash, returns: *ends, rule: jsonrpc/invalid-message-hangs-nothing }
  - { do: { request: { method: resources/directory/read, params: { uri: "forms" } } }, as: asked-without-scheme }
  - { await: asked-without-scheme, returns: *ends, rule: jsonrpc/invalid-message-hangs-nothing }
  - { do: { request: { method: resources/directory/read, params: { uri: "skill://acme/.." } } }, as: asked-with-dots }
  - { await: asked-with-dots, returns: *ends, rule: jsonrpc/invalid-message-hangs-nothing }
