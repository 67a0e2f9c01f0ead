# The specification binds the server here. The snapshot shows which of these the client lets through.
title: Loading ends when the URI in an entry is not that of the skill's SKILL.md
since: 3
revisions: 2026-07-28..
transports: http
breaks: its entries have URIs that a skill may not have
client: { extensions: [skills], errors: true }
server:
  skills:
    - { directory: "skill://other-file", entry: { uri: "skill://other-file/README.md", resources: dynamic } }
    - { directory: "skill://lower-case", entry: { uri: "skill://lower-case/skill.md", resources: dynamic } }
    - directory: skill://longer-file-name
      entry: { uri: "skill://longer-file-name/MY-SKILL.md", resources: dynamic }
    - { directory: "skill://no-scheme", entry: { uri: "no-scheme/SKILL.md", resources: dynamic } }
    - { directory: "skill://no-directory", entry: { uri: "skill:///SKILL.md", resources: dynamic } }
    - { directory: "skill://no-path", entry: { uri: "skill:/SKILL.md", resources: dynamic } }
    - { directory: "skill://two-slashes", entry: { uri: "skill://two-slashes//SKILL.md", resources: dynamic } }
    - { directory: "skill://query", entry: { uri: "skill://query/SKILL.md?a", resources: dynamic } }
    - { directory: "skill://fragment", entry: { uri: "skill://fragment/SKILL.md#a", resources: dynamic } }
    - { directory: "skill://space-first", entry: { uri: " skill://space-first/SKILL.md", resources: dynamic } }
    - { directory: "skill://tab", entry: { uri: "skill://tab/\tSKILL.md", resources: dynamic } }
    - { directory: "skill://dot", entry: { uri: "skill://dot/./SKILL.md", resources: dynamic } }
    - { directory: "skill://dots", entry: { uri: "skill://a/../dots/SKILL.md", resources: dynamic } }
    - directory: skill://dots-as-authority
      entry: { uri: "skill://../dots-as-authority/SKILL.md", resources: dynamic }
    - { directory: "skill://dots-and-port", entry: { uri: "skill://..:1/dots-and-port/SKILL.md", resources: dynamic } }
    - { directory: "skill://capital-scheme", entry: { uri: "SKILL://capital-scheme/SKILL.md", resources: dynamic } }
    - { directory: "skill://other-skill", entry: { uri: "skill://a/other-skill/SKILL.md", resources: dynamic } }
    - { directory: "skill://only-a-port", entry: { uri: "skill://:1/SKILL.md", resources: dynamic } }
    - { directory: "skill://number", entry: { uri: 1 } }
    - { directory: "skill://a/%66orms", frontmatter: { name: forms } }
    - { directory: "skill://a/%zz", frontmatter: { name: forms } }
    - { directory: "skill://forms:1", frontmatter: { name: forms } }
    - { directory: "skill://long-uri", entry: { uri: { $text: 65536 } } }
    - { directory: "skill://longer-uri", entry: { uri: { $text: 65537 } } }
steps:
  - { do: { read_skill: { directory: "skill://other-file" } }, as: other-file }
  - await: other-file
    returns: &ends { $either: [{ ok: $present }, { error: $present }] }
    rule: jsonrpc/invalid-message-hangs-nothing
  - { do: { read_skill: { directory: "skill://lower-case" } }, as: lower-case }
  - { await: lower-case, returns: *ends, rule: jsonrpc/invalid-message-hangs-nothing }
  - { do: { read_skill: { directory: "skill://longer-file-name" } }, as: longer-file-name }
  - { await: longer-file-name, returns: *ends, rule: jsonrpc/invalid-message-hangs-nothing }
  - { do: { read_skill: { directory: "skill://no-scheme" } }, as: no-scheme }
  - { await: no-scheme, returns: *ends, rule: jsonrpc/invalid-message-hangs-nothing }
  - { do: { read_skill: { directory: "skill://no-directory" } }, as: no-directory }
  - { await: no-directory, returns: *ends, rule: jsonrpc/invalid-message-hangs-nothing }
  - { do: { read_skill: { directory: "skill://no-path" } }, as: no-path }
  - { await: no-path, returns: *ends, rule: jsonrpc/invalid-message-hangs-nothing }
  - { do: { read_skill: { directory: "skill://two-slashes" } }, as: two-slashes }
  - { await: two-slashes, returns: *ends, rule: jsonrpc/invalid-message-hangs-nothing }
  - { do: { read_skill: { directory: "skill://query" } }, as: query }
  - { await: query, returns: *ends, rule: jsonrpc/invalid-message-hangs-nothing }
  - { do: { read_skill: { directory: "skill://fragment" } }, as: fragment }
  - { await: fragment, returns: *ends, rule: jsonrpc/invalid-message-hangs-nothing }
  - { do: { read_skill: { directory: "skill://space-first" } }, as: space-first }
  - { await: space-first, returns: *ends, rule: jsonrpc/invalid-message-hangs-nothing }
  - { do: { read_skill: { directory: "skill://tab" } }, as: tab }
  - { await: tab, returns: *ends, rule: jsonrpc/invalid-message-hangs-nothing }
  - { do: { read_skill: { directory: "skill://dot" } }, as: dot }
  - { await: dot, returns: *ends, rule: jsonrpc/invalid-message-hangs-nothing }
  - { do: { read_skill: { directory: "skill://dots" } }, as: dots }
  - { await: dots, returns: *ends, rule: jsonrpc/invalid-message-hangs-nothing }
  - { do: { read_skill: { directory: "skill://dots-as-authority" } }, as: dots-as-authority }
  - { await: dots-as-authority, returns: *ends, rule: jsonrpc/invalid-message-hangs-nothing }
  - { do: { read_skill: { directory: "skill://dots-and-port" } }, as: dots-and-port }
  - { await: dots-and-port, returns: *ends, rule: jsonrpc/invalid-message-hangs-nothing }
  - { do: { read_skill: { directory: "skill://capital-scheme" } }, as: capital-scheme }
  - { await: capital-scheme, returns: *ends, rule: jsonrpc/invalid-message-hangs-nothing }
  - { do: { read_skill: { directory: "skill://other-skill" } }, as: other-skill }
  - { await: other-skill, returns: *ends, rule: jsonrpc/invalid-message-hangs-nothing }
  - { do: { read_skill: { directory: "skill://only-a-port" } }, as: only-a-port }
  - { await: only-a-port, returns: *ends, rule: jsonrpc/invalid-message-hangs-nothing }
  - { do: { read_skill: { directory: "skill://number" } }, as: number }
  - { await: number, returns: *ends, rule: jsonrpc/invalid-message-hangs-nothing }
  - { do: { read_skill: { directory: "skill://a/%66orms" } }, as: escaped-name }
  - { await: escaped-name, returns: *ends, rule: jsonrpc/invalid-message-hangs-nothing }
  - { do: { read_skill: { directory: "skill://a/%zz" } }, as: broken-escape }
  - { await: broken-escape, returns: *ends, rule: jsonrpc/invalid-message-hangs-nothing }
  - { do: { read_skill: { directory: "skill://forms:1" } }, as: port }
  - { await: port, returns: *ends, rule: jsonrpc/invalid-message-hangs-nothing }
  - { do: { read_skill: { directory: "skill://long-uri" } }, as: long-uri }
  - { await: long-uri, returns: *ends, rule: jsonrpc/invalid-message-hangs-nothing }
  - { do: { read_skill: { directory: "skill://longer-uri" } }, as: longer-uri }
  - { await: longer-uri, returns: *ends, rule: jsonrpc/invalid-message-hangs-nothing }
