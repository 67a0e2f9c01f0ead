title: A skill is refused however small or deep the difference from its entry is
since: 3
revisions: 2026-07-28..
transports: http
breaks: its entries have other front matter than their SKILL.md
client: { extensions: [skills], errors: true }
server:
  skills:
    - { directory: "skill://only-in-entry", yaml: "", frontmatter: { x: a } }
    - { directory: "skill://null-only-in-entry", yaml: "", frontmatter: { x: null } }
    - { directory: "skill://null-only-in-file", yaml: "x:" }
    - { directory: "skill://other-key", yaml: "x: a", frontmatter: { z: a } }
    - { directory: "skill://letter-case", yaml: "x: a", frontmatter: { x: A } }
    - { directory: "skill://line-end", yaml: "x: |\n  a", frontmatter: { x: a } }
    - { directory: "skill://number-for-text", yaml: "x: 1", frontmatter: { x: "1" } }
    - { directory: "skill://text-for-null", yaml: "x: \"\"", frontmatter: { x: null } }
    - { directory: "skill://longer-list", yaml: "x: [a, b]", frontmatter: { x: [a] } }
    - { directory: "skill://shorter-list", yaml: "x: [a]", frontmatter: { x: [a, b] } }
    - { directory: "skill://other-order", yaml: "x: [a, b, c]", frontmatter: { x: [a, c, b] } }
    - { directory: "skill://list-for-mapping", yaml: "x: []", frontmatter: { x: {} } }
    - { directory: "skill://mapping-for-list", yaml: "x: {}", frontmatter: { x: [] } }
    - { directory: "skill://text-for-list", yaml: "x: a", frontmatter: { x: [a] } }
    - { directory: "skill://list-for-text", yaml: "x: [a]", frontmatter: { x: a } }
    - { directory: "skill://null-for-mapping", yaml: "x:", frontmatter: { x: {} } }
    - { directory: "skill://mapping-for-null", yaml: "x: {}", frontmatter: { x: null } }
    - { directory: "skill://number-for-mapping", yaml: "x: 1", frontmatter: { x: {} } }
    - { directory: "skill://deep-value", yaml: "x: {a: [{b: c, d: e}]}", frontmatter: { x: { a: [{ b: c, d: f }] } } }
    - { directory: "skill://deep-key", yaml: "x: {a: b, c: d}", frontmatter: { x: { a: b } } }
    - { directory: "skill://several", yaml: "z: a\nx: b", frontmatter: { z: b, x: a } }
    - { directory: "skill://one-for-true", yaml: "x: 1", frontmatter: { x: true } }
    - { directory: "skill://false-for-zero", yaml: "x: false", frontmatter: { x: 0 } }
steps:
  - { do: { read_skill: { directory: "skill://only-in-entry" } }, as: only-in-entry }
  - { await: only-in-entry, returns: &refused { error: $present }, rule: skills/verifies-frontmatter }
  - { do: { read_skill: { directory: "skill://null-only-in-entry" } }, as: null-only-in-entry }
  - { await: null-only-in-entry, returns: *refused, rule: skills/verifies-frontmatter }
  - { do: { read_skill: { directory: "skill://null-only-in-file" } }, as: null-only-in-file }
  - { await: null-only-in-file, returns: *refused, rule: skills/verifies-frontmatter }
  - { do: { read_skill: { directory: "skill://other-key" } }, as: other-key }
  - { await: other-key, returns: *refused, rule: skills/verifies-frontmatter }
  - { do: { read_skill: { directory: "skill://letter-case" } }, as: letter-case }
  - { await: letter-case, returns: *refused, rule: skills/verifies-frontmatter }
  - { do: { read_skill: { directory: "skill://line-end" } }, as: line-end }
  - { await: line-end, returns: *refused, rule: skills/verifies-frontmatter }
  - { do: { read_skill: { directory: "skill://number-for-text" } }, as: number-for-text }
  - { await: number-for-text, returns: *refused, rule: skills/verifies-frontmatter }
  - { do: { read_skill: { directory: "skill://text-for-null" } }, as: text-for-null }
  - { await: text-for-null, returns: *refused, rule: skills/verifies-frontmatter }
  - { do: { read_skill: { directory: "skill://longer-list" } }, as: longer-list }
  - { await: longer-list, returns: *refused, rule: skills/verifies-frontmatter }
  - { do: { read_skill: { directory: "skill://shorter-list" } }, as: shorter-list }
  - { await: shorter-list, returns: *refused, rule: skills/verifies-frontmatter }
  - { do: { read_skill: { directory: "skill://other-order" } }, as: other-order }
  - { await: other-order, returns: *refused, rule: skills/verifies-frontmatter }
  - { do: { read_skill: { directory: "skill://list-for-mapping" } }, as: list-for-mapping }
  - { await: list-for-mapping, returns: *refused, rule: skills/verifies-frontmatter }
  - { do: { read_skill: { directory: "skill://mapping-for-list" } }, as: mapping-for-list }
  - { await: mapping-for-list, returns: *refused, rule: skills/verifies-frontmatter }
  - { do: { read_skill: { directory: "skill://text-for-list" } }, as: text-for-list }
  - { await: text-for-list, returns: *refused, rule: skills/verifies-frontmatter }
  - { do: { read_skill: { directory: "skill://list-for-text" } }, as: list-for-text }
  - { await: list-for-text, returns: *refused, rule: skills/verifies-frontmatter }
  - { do: { read_skill: { directory: "skill://null-for-mapping" } }, as: null-for-mapping }
  - { await: null-for-mapping, returns: *refused, rule: skills/verifies-frontmatter }
  - { do: { read_skill: { directory: "skill://mapping-for-null" } }, as: mapping-for-null }
  - { await: mapping-for-null, returns: *refused, rule: skills/verifies-frontmatter }
  - { do: { read_skill: { directory: "skill://number-for-mapping" } }, as: number-for-mapping }
  - { await: number-for-mapping, returns: *refused, rule: skills/verifies-frontmatter }
  - { do: { read_skill: { directory: "skill://deep-value" } }, as: deep-value }
  - { await: deep-value, returns: *refused, rule: skills/verifies-frontmatter }
  - { do: { read_skill: { directory: "skill://deep-key" } }, as: deep-key }
  - { await: deep-key, returns: *refused, rule: skills/verifies-frontmatter }
  - { do: { read_skill: { directory: "skill://several" } }, as: several }
  - { await: several, returns: *refused, rule: skills/verifies-frontmatter }
  - { do: { read_skill: { directory: "skill://one-for-true" } }, as: one-for-true }
  - { await: one-for-true, returns: *refused, rule: skills/verifies-frontmatter }
  - { do: { read_skill: { directory: "skill://false-for-zero" } }, as: false-for-zero }
  - { await: false-for-zero, returns: *refused, rule: skills/verifies-frontmatter }
