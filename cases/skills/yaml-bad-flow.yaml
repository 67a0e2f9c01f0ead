# No entry has the field that is written here, so the skill differs from its entry however leniently it is read.
title: A skill whose front matter has a malformed list or mapping in brackets is refused
since: 3
revisions: 2026-07-28..
transports: http
breaks: its SKILL.md files have front matter that is not valid YAML, or that JSON cannot hold
client: { extensions: [skills], errors: true }
server:
  skills:
    - { directory: "skill://open-list", yaml: "x: [" }
    - { directory: "skill://open-after-item", yaml: "x: [a" }
    - { directory: "skill://open-mapping", yaml: "x: {a: b," }
    - { directory: "skill://open-after-key", yaml: "x: {\"a\":" }
    - { directory: "skill://open-after-colon", yaml: "x: [a:" }
    - { directory: "skill://open-after-dash", yaml: "x: [-" }
    - { directory: "skill://open-quote", yaml: "x: [\"a]" }
    - { directory: "skill://open-quote-in-key", yaml: "x: {\"a: b}" }
    - { directory: "skill://list-ends-in-brace", yaml: "x: [a}" }
    - { directory: "skill://mapping-ends-in-bracket", yaml: "x: {a: b]" }
    - { directory: "skill://text-after-list", yaml: "x: [a] b" }
    - { directory: "skill://no-comma", yaml: "x: [\"a\" \"b\"]" }
    - { directory: "skill://bracket-in-word", yaml: "x: [a[b]]" }
    - { directory: "skill://two-commas", yaml: "x: [a,,b]" }
    - { directory: "skill://comma-for-key", yaml: "x: {, a: b}" }
    - { directory: "skill://comma-after-key", yaml: "x: {a, b: c}" }
    - { directory: "skill://no-key", yaml: "x: {: a}" }
    - { directory: "skill://no-space", yaml: "x: {a:[b]}" }
    - { directory: "skill://key-twice", yaml: "x: {a: b, a: c}" }
    - { directory: "skill://list-as-key", yaml: "x: {[a]: b}" }
    - { directory: "skill://mapping-as-key", yaml: "x: {{a: b}: c}" }
    - { directory: "skill://two-colons", yaml: "x: {a: b: c}" }
    - { directory: "skill://dash", yaml: "x: [- a]" }
    - { directory: "skill://dash-alone", yaml: "x: [-]" }
    - { directory: "skill://question-mark", yaml: "x: [? a]" }
    - { directory: "skill://bar", yaml: "x: [|a]" }
    - { directory: "skill://at-sign", yaml: "x: [@a]" }
    - { directory: "skill://hash", yaml: "x: [#a]" }
    - { directory: "skill://unknown-alias", yaml: "x: [*a]" }
    - { directory: "skill://nested-open-list", yaml: "x: [[a" }
steps:
  - { do: { read_skill: { directory: "skill://open-list" } }, as: open-list }
  - { await: open-list, returns: &refused { error: $present }, rule: skills/verifies-frontmatter }
  - { do: { read_skill: { directory: "skill://open-after-item" } }, as: open-after-item }
  - { await: open-after-item, returns: *refused, rule: skills/verifies-frontmatter }
  - { do: { read_skill: { directory: "skill://open-mapping" } }, as: open-mapping }
  - { await: open-mapping, returns: *refused, rule: skills/verifies-frontmatter }
  - { do: { read_skill: { directory: "skill://open-after-key" } }, as: open-after-key }
  - { await: open-after-key, returns: *refused, rule: skills/verifies-frontmatter }
  - { do: { read_skill: { directory: "skill://open-after-colon" } }, as: open-after-colon }
  - { await: open-after-colon, returns: *refused, rule: skills/verifies-frontmatter }
  - { do: { read_skill: { directory: "skill://open-after-dash" } }, as: open-after-dash }
  - { await: open-after-dash, returns: *refused, rule: skills/verifies-frontmatter }
  - { do: { read_skill: { directory: "skill://open-quote" } }, as: open-quote }
  - { await: open-quote, returns: *refused, rule: skills/verifies-frontmatter }
  - { do: { read_skill: { directory: "skill://open-quote-in-key" } }, as: open-quote-in-key }
  - { await: open-quote-in-key, returns: *refused, rule: skills/verifies-frontmatter }
  - { do: { read_skill: { directory: "skill://list-ends-in-brace" } }, as: list-ends-in-brace }
  - { await: list-ends-in-brace, returns: *refused, rule: skills/verifies-frontmatter }
  - { do: { read_skill: { directory: "skill://mapping-ends-in-bracket" } }, as: mapping-ends-in-bracket }
  - { await: mapping-ends-in-bracket, returns: *refused, rule: skills/verifies-frontmatter }
  - { do: { read_skill: { directory: "skill://text-after-list" } }, as: text-after-list }
  - { await: text-after-list, returns: *refused, rule: skills/verifies-frontmatter }
  - { do: { read_skill: { directory: "skill://no-comma" } }, as: no-comma }
  - { await: no-comma, returns: *refused, rule: skills/verifies-frontmatter }
  - { do: { read_skill: { directory: "skill://bracket-in-word" } }, as: bracket-in-word }
  - { await: bracket-in-word, returns: *refused, rule: skills/verifies-frontmatter }
  - { do: { read_skill: { directory: "skill://two-commas" } }, as: two-commas }
  - { await: two-commas, returns: *refused, rule: skills/verifies-frontmatter }
  - { do: { read_skill: { directory: "skill://comma-for-key" } }, as: comma-for-key }
  - { await: comma-for-key, returns: *refused, rule: skills/verifies-frontmatter }
  - { do: { read_skill: { directory: "skill://comma-after-key" } }, as: comma-after-key }
  - { await: comma-after-key, returns: *refused, rule: skills/verifies-frontmatter }
  - { do: { read_skill: { directory: "skill://no-key" } }, as: no-key }
  - { await: no-key, returns: *refused, rule: skills/verifies-frontmatter }
  - { do: { read_skill: { directory: "skill://no-space" } }, as: no-space }
  - { await: no-space, returns: *refused, rule: skills/verifies-frontmatter }
  - { do: { read_skill: { directory: "skill://key-twice" } }, as: key-twice }
  - { await: key-twice, returns: *refused, rule: skills/verifies-frontmatter }
  - { do: { read_skill: { directory: "skill://list-as-key" } }, as: list-as-key }
  - { await: list-as-key, returns: *refused, rule: skills/verifies-frontmatter }
  - { do: { read_skill: { directory: "skill://mapping-as-key" } }, as: mapping-as-key }
  - { await: mapping-as-key, returns: *refused, rule: skills/verifies-frontmatter }
  - { do: { read_skill: { directory: "skill://two-colons" } }, as: two-colons }
  - { await: two-colons, returns: *refused, rule: skills/verifies-frontmatter }
  - { do: { read_skill: { directory: "skill://dash" } }, as: dash }
  - { await: dash, returns: *refused, rule: skills/verifies-frontmatter }
  - { do: { read_skill: { directory: "skill://dash-alone" } }, as: dash-alone }
  - { await: dash-alone, returns: *refused, rule: skills/verifies-frontmatter }
  - { do: { read_skill: { directory: "skill://question-mark" } }, as: question-mark }
  - { await: question-mark, returns: *refused, rule: skills/verifies-frontmatter }
  - { do: { read_skill: { directory: "skill://bar" } }, as: bar }
  - { await: bar, returns: *refused, rule: skills/verifies-frontmatter }
  - { do: { read_skill: { directory: "skill://at-sign" } }, as: at-sign }
  - { await: at-sign, returns: *refused, rule: skills/verifies-frontmatter }
  - { do: { read_skill: { directory: "skill://hash" } }, as: hash }
  - { await: hash, returns: *refused, rule: skills/verifies-frontmatter }
  - { do: { read_skill: { directory: "skill://unknown-alias" } }, as: unknown-alias }
  - { await: unknown-alias, returns: *refused, rule: skills/verifies-frontmatter }
  - { do: { read_skill: { directory: "skill://nested-open-list" } }, as: nested-open-list }
  - { await: nested-open-list, returns: *refused, rule: skills/verifies-frontmatter }
