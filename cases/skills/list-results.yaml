# The specification binds the server here. The snapshot shows which of these the client lets through.
title: Listing ends when some entries or members of the result are invalid
since: 3
revisions: 2026-07-28..
transports: http
breaks: its results for skills/list and skills/get are invalid
client: { extensions: [skills], errors: true }
server:
  skills:
    - { directory: "skill://forms" }
steps:
  - offer:
      skills:
        - { directory: "skill://forms" }
        - { directory: "skill://a", frontmatter: { name: b, description: "" } }
        - { directory: "skill://c" }
  - { do: { request: { method: skills/list } }, as: one-invalid }
  - await: one-invalid
    returns: &ends { $either: [{ ok: $present }, { error: $present }] }
    rule: jsonrpc/invalid-message-hangs-nothing
  - offer:
      skills:
        - { directory: "skill://a", entry: { uri: $absent } }
        - { directory: "skill://b", entry: { uri: 1 } }
        - { directory: "skill://forms" }
  - { do: { request: { method: skills/list } }, as: two-invalid }
  - { await: two-invalid, returns: *ends, rule: jsonrpc/invalid-message-hangs-nothing }
  - offer:
      skills:
        - { directory: "skill://forms" }
        - { directory: "skill://a" }
        - { directory: "skill://forms" }
  - { do: { request: { method: skills/list } }, as: twice }
  - { await: twice, returns: *ends, rule: jsonrpc/invalid-message-hangs-nothing }
  - offer:
      skills:
        - { directory: "skill://forms" }
        - { directory: "SKILL://forms" }
  - { do: { request: { method: skills/list } }, as: two-spellings }
  - { await: two-spellings, returns: *ends, rule: jsonrpc/invalid-message-hangs-nothing }
  - offer:
      skills:
        - { directory: a }
        - { directory: a }
        - { directory: b }
  - { do: { request: { method: skills/list } }, as: invalid-twice }
  - { await: invalid-twice, returns: *ends, rule: jsonrpc/invalid-message-hangs-nothing }
  - offer: { skills: [{ directory: "skill://forms" }] }
  - offer: { results: { skills/list: { skills: [null, a] } } }
  - { do: { request: { method: skills/list } }, as: no-objects }
  - { await: no-objects, returns: *ends, rule: jsonrpc/invalid-message-hangs-nothing }
  - offer: { results: { skills/list: { skills: $absent } } }
  - { do: { request: { method: skills/list } }, as: no-list }
  - { await: no-list, returns: *ends, rule: jsonrpc/invalid-message-hangs-nothing }
  - offer: { results: { skills/list: { ttlMs: $absent } } }
  - { do: { request: { method: skills/list } }, as: no-lifetime }
  - { await: no-lifetime, returns: *ends, rule: jsonrpc/invalid-message-hangs-nothing }
  - offer: { results: { skills/list: { ttlMs: -1 } } }
  - { do: { request: { method: skills/list } }, as: negative-lifetime }
  - { await: negative-lifetime, returns: *ends, rule: jsonrpc/invalid-message-hangs-nothing }
  - offer: { results: { skills/list: { ttlMs: 0.5 } } }
  - { do: { request: { method: skills/list } }, as: fraction }
  - { await: fraction, returns: *ends, rule: jsonrpc/invalid-message-hangs-nothing }
  - offer: { results: { skills/list: { cacheScope: $absent } } }
  - { do: { request: { method: skills/list } }, as: no-scope }
  - { await: no-scope, returns: *ends, rule: jsonrpc/invalid-message-hangs-nothing }
  - offer: { results: { skills/list: { cacheScope: shared } } }
  - { do: { request: { method: skills/list } }, as: unknown-scope }
  - { await: unknown-scope, returns: *ends, rule: jsonrpc/invalid-message-hangs-nothing }
  - offer: { results: { skills/list: { nextCursor: 1 } } }
  - { do: { request: { method: skills/list } }, as: number-as-cursor }
  - { await: number-as-cursor, returns: *ends, rule: jsonrpc/invalid-message-hangs-nothing }
  - offer: { results: { skills/get: { skill: $absent } } }
  - { do: { request: { method: skills/get, params: { uri: "skill://forms/SKILL.md" } } }, as: no-entry }
  - { await: no-entry, returns: *ends, rule: jsonrpc/invalid-message-hangs-nothing }
  - offer: { results: { skills/get: { skill: null } } }
  - { do: { request: { method: skills/get, params: { uri: "skill://forms/SKILL.md" } } }, as: null-entry }
  - { await: null-entry, returns: *ends, rule: jsonrpc/invalid-message-hangs-nothing }
  - offer: { results: { skills/get: { ttlMs: $absent } } }
  - { do: { request: { method: skills/get, params: { uri: "skill://forms/SKILL.md" } } }, as: entry-without-lifetime }
  - { await: entry-without-lifetime, returns: *ends, rule: jsonrpc/invalid-message-hangs-nothing }
