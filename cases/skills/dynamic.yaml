# A client may decline such a skill. The snapshot shows whether it does, and how far it lets a reference lead.
title: Reading ends for any file of a dynamic skill
since: 3
revisions: 2026-07-28..
transports: http
client: { extensions: [skills], errors: true }
server:
  skills:
    - directory: skill://acme/forms
      entry: { resources: dynamic }
      files: [{ path: notes/a.md }, { path: a%20b.md }]
    - { directory: "skill://acme/forms-old" }
steps:
  - { do: { read_skill: { directory: "skill://acme/forms" } }, as: loading }
  - await: loading
    returns: &ends { $either: [{ ok: $present }, { error: $present }] }
    rule: lifecycle/stays-usable
  - { do: { read_skill: { directory: "skill://acme/forms", path: "notes/a.md" } }, as: file }
  - { await: file, returns: *ends, rule: lifecycle/stays-usable }
  - { do: { read_skill: { directory: "skill://acme/forms", path: "a%20b.md" } }, as: space }
  - { await: space, returns: *ends, rule: lifecycle/stays-usable }
  - { do: { read_skill: { directory: "skill://acme/forms", path: "notes/a.md#top" } }, as: fragment }
  - { await: fragment, returns: *ends, rule: lifecycle/stays-usable }
  - { do: { read_skill: { directory: "skill://acme/forms", path: "notes/a.md?b%26c" } }, as: query }
  - { await: query, returns: *ends, rule: lifecycle/stays-usable }
  - { do: { read_skill: { directory: "skill://acme/forms", path: "b.md" } }, as: unknown }
  - { await: unknown, returns: *ends, rule: lifecycle/stays-usable }
  - { do: { read_skill: { directory: "skill://acme/forms", path: "../forms-old/SKILL.md" } }, as: longer-name }
  - { await: longer-name, returns: *ends, rule: lifecycle/stays-usable }
  - { do: { read_skill: { directory: "skill://acme/forms", path: "." } }, as: root }
  - { await: root, returns: *ends, rule: lifecycle/stays-usable }
  - { do: { read_skill: { directory: "skill://acme/forms", path: "notes/" } }, as: directory }
  - { await: directory, returns: *ends, rule: lifecycle/stays-usable }
  - { do: { read_skill: { directory: "skill://acme/forms", path: "notes//a.md" } }, as: empty-segment }
  - { await: empty-segment, returns: *ends, rule: lifecycle/stays-usable }
  - { do: { read_skill: { directory: "skill://acme/forms", path: "notes%2Fa.md" } }, as: escaped-slash }
  - { await: escaped-slash, returns: *ends, rule: lifecycle/stays-usable }
  - { do: { read_skill: { directory: "skill://acme/forms", path: "notes/a%00" } }, as: zero-byte }
  - { await: zero-byte, returns: *ends, rule: lifecycle/stays-usable }
  - { do: { read_skill: { directory: "skill://acme/forms", path: "%FF" } }, as: stray-byte }
  - { await: stray-byte, returns: *ends, rule: lifecycle/stays-usable }
