# The specification binds the server here. The snapshot shows which of these the client lets through.
title: Loading ends when an entry lists its files wrongly
since: 3
revisions: 2026-07-28..
transports: http
breaks: its entries list files twice, outside the skill, or without a valid digest or size
client: { extensions: [skills], errors: true }
server:
  skills:
    - { directory: "skill://query", files: [{ path: "a?b" }] }
    - { directory: "skill://fragment", files: [{ path: "a#b" }] }
    - { directory: "skill://directory", files: [{ path: "a/" }] }
    - { directory: "skill://empty-segment", files: [{ path: "a//b" }] }
    - { directory: "skill://parent", files: [{ path: "../a" }] }
    - { directory: "skill://escaped-parent", files: [{ path: "a/%2e%2e/%2E%2E/b" }] }
    - { directory: "skill://dot", files: [{ path: "./a" }] }
    - { directory: "skill://escaped-slash", files: [{ path: "a/b%2Fc" }] }
    - { directory: "skill://backslash", files: [{ path: "a\\..\\b" }] }
    - { directory: "skill://zero-byte", files: [{ path: "a%00" }] }
    - { directory: "skill://no-uri", files: [{ path: a, entry: { uri: "a.md" } }] }
    - { directory: "skill://other-skill", files: [{ path: a, entry: { uri: "skill://forms/a.md" } }] }
    - { directory: "skill://other-scheme", files: [{ path: a, entry: { uri: "other://other-scheme/a.md" } }] }
    - { directory: "skill://root", files: [{ path: a, entry: { uri: "skill://root" } }] }
    - { directory: "skill://a/b", files: [{ path: a, entry: { uri: "skill://a/bc/d" } }] }
    - { directory: "skill://fragment-elsewhere", files: [{ path: a, entry: { uri: "skill://forms/a#b" } }] }
    - { directory: "skill://twice", files: [{ path: a }, { path: a }] }
    - { directory: "skill://two-spellings", files: [{ path: a&b }, { path: a%26b }] }
    - { directory: "skill://without-itself", files: [{ path: SKILL.md, unlisted: true }, { path: a }] }
    - { directory: "skill://no-files", entry: { resources: [] } }
    - { directory: "skill://negative-size", files: [{ path: a, entry: { size: -1 } }] }
    - { directory: "skill://fraction", files: [{ path: a, entry: { size: 1.5 } }] }
    - { directory: "skill://no-size", files: [{ path: a, entry: { size: $absent } }] }
    - { directory: "skill://no-digest", files: [{ path: a, entry: { digest: $absent } }] }
    - { directory: "skill://short-digest", files: [{ path: a, entry: { digest: "sha256:ab" } }] }
    - directory: skill://long-digest
      files: [{ path: a, entry: { digest: "sha256:aaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaa" } }]
    - directory: skill://capital-digest
      files: [{ path: a, entry: { digest: "sha256:AAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAA" } }]
    - directory: skill://prefixed-digest
      files: [{ path: a, entry: { digest: "xsha256:aaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaa" } }]
steps:
  - { do: { read_skill: { directory: "skill://query" } }, as: query }
  - await: query
    returns: &ends { $either: [{ ok: $present }, { error: $present }] }
    rule: jsonrpc/invalid-message-hangs-nothing
  - { do: { read_skill: { directory: "skill://fragment" } }, as: fragment }
  - { await: fragment, returns: *ends, rule: jsonrpc/invalid-message-hangs-nothing }
  - { do: { read_skill: { directory: "skill://directory" } }, as: directory }
  - { await: directory, returns: *ends, rule: jsonrpc/invalid-message-hangs-nothing }
  - { do: { read_skill: { directory: "skill://empty-segment" } }, as: empty-segment }
  - { await: empty-segment, returns: *ends, rule: jsonrpc/invalid-message-hangs-nothing }
  - { do: { read_skill: { directory: "skill://parent" } }, as: parent }
  - { await: parent, returns: *ends, rule: jsonrpc/invalid-message-hangs-nothing }
  - { do: { read_skill: { directory: "skill://escaped-parent" } }, as: escaped-parent }
  - { await: escaped-parent, returns: *ends, rule: jsonrpc/invalid-message-hangs-nothing }
  - { do: { read_skill: { directory: "skill://dot" } }, as: dot }
  - { await: dot, returns: *ends, rule: jsonrpc/invalid-message-hangs-nothing }
  - { do: { read_skill: { directory: "skill://escaped-slash" } }, as: escaped-slash }
  - { await: escaped-slash, returns: *ends, rule: jsonrpc/invalid-message-hangs-nothing }
  - { do: { read_skill: { directory: "skill://backslash" } }, as: backslash }
  - { await: backslash, returns: *ends, rule: jsonrpc/invalid-message-hangs-nothing }
  - { do: { read_skill: { directory: "skill://zero-byte" } }, as: zero-byte }
  - { await: zero-byte, returns: *ends, rule: jsonrpc/invalid-message-hangs-nothing }
  - { do: { read_skill: { directory: "skill://no-uri" } }, as: no-uri }
  - { await: no-uri, returns: *ends, rule: jsonrpc/invalid-message-hangs-nothing }
  - { do: { read_skill: { directory: "skill://other-skill" } }, as: other-skill }
  - { await: other-skill, returns: *ends, rule: jsonrpc/invalid-message-hangs-nothing }
  - { do: { read_skill: { directory: "skill://other-scheme" } }, as: other-scheme }
  - { await: other-scheme, returns: *ends, rule: jsonrpc/invalid-message-hangs-nothing }
  - { do: { read_skill: { directory: "skill://root" } }, as: root }
  - { await: root, returns: *ends, rule: jsonrpc/invalid-message-hangs-nothing }
  - { do: { read_skill: { directory: "skill://a/b" } }, as: longer-name }
  - { await: longer-name, returns: *ends, rule: jsonrpc/invalid-message-hangs-nothing }
  - { do: { read_skill: { directory: "skill://fragment-elsewhere" } }, as: fragment-elsewhere }
  - { await: fragment-elsewhere, returns: *ends, rule: jsonrpc/invalid-message-hangs-nothing }
  - { do: { read_skill: { directory: "skill://twice" } }, as: twice }
  - { await: twice, returns: *ends, rule: jsonrpc/invalid-message-hangs-nothing }
  - { do: { read_skill: { directory: "skill://two-spellings" } }, as: two-spellings }
  - { await: two-spellings, returns: *ends, rule: jsonrpc/invalid-message-hangs-nothing }
  - { do: { read_skill: { directory: "skill://without-itself" } }, as: without-itself }
  - { await: without-itself, returns: *ends, rule: jsonrpc/invalid-message-hangs-nothing }
  - { do: { read_skill: { directory: "skill://no-files" } }, as: no-files }
  - { await: no-files, returns: *ends, rule: jsonrpc/invalid-message-hangs-nothing }
  - { do: { read_skill: { directory: "skill://negative-size" } }, as: negative-size }
  - { await: negative-size, returns: *ends, rule: jsonrpc/invalid-message-hangs-nothing }
  - { do: { read_skill: { directory: "skill://fraction" } }, as: fraction }
  - { await: fraction, returns: *ends, rule: jsonrpc/invalid-message-hangs-nothing }
  - { do: { read_skill: { directory: "skill://no-size" } }, as: no-size }
  - { await: no-size, returns: *ends, rule: jsonrpc/invalid-message-hangs-nothing }
  - { do: { read_skill: { directory: "skill://no-digest" } }, as: no-digest }
  - { await: no-digest, returns: *ends, rule: jsonrpc/invalid-message-hangs-nothing }
  - { do: { read_skill: { directory: "skill://short-digest" } }, as: short-digest }
  - { await: short-digest, returns: *ends, rule: jsonrpc/invalid-message-hangs-nothing }
  - { do: { read_skill: { directory: "skill://long-digest" } }, as: long-digest }
  - { await: long-digest, returns: *ends, rule: jsonrpc/invalid-message-hangs-nothing }
  - { do: { read_skill: { directory: "skill://capital-digest" } }, as: capital-digest }
  - { await: capital-digest, returns: *ends, rule: jsonrpc/invalid-message-hangs-nothing }
  - { do: { read_skill: { directory: "skill://prefixed-digest" } }, as: prefixed-digest }
  - { await: prefixed-digest, returns: *ends, rule: jsonrpc/invalid-message-hangs-nothing }
