# The specification binds the server here. The snapshot shows which of these the client lets through.
title: Loading ends when an entry has a name or a field that a skill may not have
since: 3
revisions: 2026-07-28..
transports: http
breaks: its entries have front matter that is not that of a valid skill
client: { extensions: [skills], errors: true }
server:
  skills:
    - { directory: "skill://a/Forms" }
    - { directory: "skill://a/a_b" }
    - { directory: "skill://a/-a" }
    - { directory: "skill://a/a-" }
    - { directory: "skill://a/a--b" }
    - { directory: "skill://aaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaa" }
    - { directory: "skill://empty-name", frontmatter: { name: "" } }
    - { directory: "skill://other-name", frontmatter: { name: forms } }
    - { directory: "skill://no-name", frontmatter: { name: $absent } }
    - { directory: "skill://number-as-name", frontmatter: { name: 1 } }
    - { directory: "skill://line-end-in-name", frontmatter: { name: "line-end-in-name\n" } }
    - { directory: "skill://no-description", frontmatter: { description: $absent } }
    - { directory: "skill://empty-description", frontmatter: { description: "" } }
    - { directory: "skill://long-description", frontmatter: { description: { $text: 1025 } } }
    - { directory: "skill://list-as-description", frontmatter: { description: [a] } }
    - { directory: "skill://empty-compatibility", frontmatter: { compatibility: "" } }
    - { directory: "skill://long-compatibility", frontmatter: { compatibility: { $text: 501 } } }
    - { directory: "skill://number-as-compatibility", frontmatter: { compatibility: 1 } }
    - { directory: "skill://text-as-metadata", frontmatter: { metadata: a } }
    - { directory: "skill://null-as-metadata", frontmatter: { metadata: null } }
    - { directory: "skill://list-as-metadata", frontmatter: { metadata: [a] } }
    - { directory: "skill://number-in-metadata", frontmatter: { metadata: { a: b, c: 1 } } }
    - { directory: "skill://two-faults", frontmatter: { name: A, description: "" } }
    - { directory: "skill://two-wrong-types", frontmatter: { name: 1, description: 2 } }
    - { directory: "skill://prototype", frontmatter: { __proto__: { a: b } } }
    - { directory: "skill://no-frontmatter", entry: { frontmatter: $absent } }
    - { directory: "skill://text-as-meta", entry: { _meta: a } }
    - directory: skill://wide-letters
      # 501 characters.
      frontmatter:
        compatibility: "😀a😀a😀a😀a😀a😀a😀a😀a😀a😀a\uffffaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaa\
          aaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaa\
          aaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaa\
          aaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaa\
          aaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaa\
          aaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaa"
steps:
  - { do: { read_skill: { directory: "skill://a/Forms" } }, as: capital }
  - await: capital
    returns: &ends { $either: [{ ok: $present }, { error: $present }] }
    rule: jsonrpc/invalid-message-hangs-nothing
  - { do: { read_skill: { directory: "skill://a/a_b" } }, as: underscore }
  - { await: underscore, returns: *ends, rule: jsonrpc/invalid-message-hangs-nothing }
  - { do: { read_skill: { directory: "skill://a/-a" } }, as: leading-hyphen }
  - { await: leading-hyphen, returns: *ends, rule: jsonrpc/invalid-message-hangs-nothing }
  - { do: { read_skill: { directory: "skill://a/a-" } }, as: trailing-hyphen }
  - { await: trailing-hyphen, returns: *ends, rule: jsonrpc/invalid-message-hangs-nothing }
  - { do: { read_skill: { directory: "skill://a/a--b" } }, as: two-hyphens }
  - { await: two-hyphens, returns: *ends, rule: jsonrpc/invalid-message-hangs-nothing }
  - do: { read_skill: { directory: "skill://aaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaa" } }
    as: long-name
  - { await: long-name, returns: *ends, rule: jsonrpc/invalid-message-hangs-nothing }
  - { do: { read_skill: { directory: "skill://empty-name" } }, as: empty-name }
  - { await: empty-name, returns: *ends, rule: jsonrpc/invalid-message-hangs-nothing }
  - { do: { read_skill: { directory: "skill://other-name" } }, as: other-name }
  - { await: other-name, returns: *ends, rule: jsonrpc/invalid-message-hangs-nothing }
  - { do: { read_skill: { directory: "skill://no-name" } }, as: no-name }
  - { await: no-name, returns: *ends, rule: jsonrpc/invalid-message-hangs-nothing }
  - { do: { read_skill: { directory: "skill://number-as-name" } }, as: number-as-name }
  - { await: number-as-name, returns: *ends, rule: jsonrpc/invalid-message-hangs-nothing }
  - { do: { read_skill: { directory: "skill://line-end-in-name" } }, as: line-end-in-name }
  - { await: line-end-in-name, returns: *ends, rule: jsonrpc/invalid-message-hangs-nothing }
  - { do: { read_skill: { directory: "skill://no-description" } }, as: no-description }
  - { await: no-description, returns: *ends, rule: jsonrpc/invalid-message-hangs-nothing }
  - { do: { read_skill: { directory: "skill://empty-description" } }, as: empty-description }
  - { await: empty-description, returns: *ends, rule: jsonrpc/invalid-message-hangs-nothing }
  - { do: { read_skill: { directory: "skill://long-description" } }, as: long-description }
  - { await: long-description, returns: *ends, rule: jsonrpc/invalid-message-hangs-nothing }
  - { do: { read_skill: { directory: "skill://list-as-description" } }, as: list-as-description }
  - { await: list-as-description, returns: *ends, rule: jsonrpc/invalid-message-hangs-nothing }
  - { do: { read_skill: { directory: "skill://empty-compatibility" } }, as: empty-compatibility }
  - { await: empty-compatibility, returns: *ends, rule: jsonrpc/invalid-message-hangs-nothing }
  - { do: { read_skill: { directory: "skill://long-compatibility" } }, as: long-compatibility }
  - { await: long-compatibility, returns: *ends, rule: jsonrpc/invalid-message-hangs-nothing }
  - { do: { read_skill: { directory: "skill://number-as-compatibility" } }, as: number-as-compatibility }
  - { await: number-as-compatibility, returns: *ends, rule: jsonrpc/invalid-message-hangs-nothing }
  - { do: { read_skill: { directory: "skill://text-as-metadata" } }, as: text-as-metadata }
  - { await: text-as-metadata, returns: *ends, rule: jsonrpc/invalid-message-hangs-nothing }
  - { do: { read_skill: { directory: "skill://null-as-metadata" } }, as: null-as-metadata }
  - { await: null-as-metadata, returns: *ends, rule: jsonrpc/invalid-message-hangs-nothing }
  - { do: { read_skill: { directory: "skill://list-as-metadata" } }, as: list-as-metadata }
  - { await: list-as-metadata, returns: *ends, rule: jsonrpc/invalid-message-hangs-nothing }
  - { do: { read_skill: { directory: "skill://number-in-metadata" } }, as: number-in-metadata }
  - { await: number-in-metadata, returns: *ends, rule: jsonrpc/invalid-message-hangs-nothing }
  - { do: { read_skill: { directory: "skill://two-faults" } }, as: two-faults }
  - { await: two-faults, returns: *ends, rule: jsonrpc/invalid-message-hangs-nothing }
  - { do: { read_skill: { directory: "skill://two-wrong-types" } }, as: two-wrong-types }
  - { await: two-wrong-types, returns: *ends, rule: jsonrpc/invalid-message-hangs-nothing }
  - { do: { read_skill: { directory: "skill://prototype" } }, as: prototype }
  - { await: prototype, returns: *ends, rule: jsonrpc/invalid-message-hangs-nothing }
  - { do: { read_skill: { directory: "skill://no-frontmatter" } }, as: no-frontmatter }
  - { await: no-frontmatter, returns: *ends, rule: jsonrpc/invalid-message-hangs-nothing }
  - { do: { read_skill: { directory: "skill://text-as-meta" } }, as: text-as-meta }
  - { await: text-as-meta, returns: *ends, rule: jsonrpc/invalid-message-hangs-nothing }
  - { do: { read_skill: { directory: "skill://wide-letters" } }, as: wide-letters }
  - { await: wide-letters, returns: *ends, rule: jsonrpc/invalid-message-hangs-nothing }
