title: A reference is resolved within its skill, and never leads to a file that the entry leaves out
since: 3
revisions: 2026-07-28..
transports: http
client: { extensions: [skills], errors: true }
server:
  skills:
    - { directory: "skill://acme/forms", files: [{ path: notes/a.md, text: Hi }, { path: inner/SKILL.md, text: Hi }] }
    - { directory: "skill://acme/other", files: [{ path: notes/a.md }] }
    - { directory: "skill://acme/forms-old" }
steps:
  - { forbid: { params: { uri: "skill://acme/other/notes/a.md" } }, rule: skills/reads-only-listed-files }
  - { forbid: { params: { uri: "skill://acme/forms-old/SKILL.md" } }, rule: skills/reads-only-listed-files }
  - { do: { read_skill: { directory: "skill://acme/forms" } }, as: loading }
  - { await: loading, returns: &loads { ok: { text: { $contains: steps. } } }, rule: skills/reads-valid-files }
  - { do: { read_skill: { directory: "skill://acme/forms", path: "notes/a.md" } }, as: plain }
  - { await: plain, returns: &read { ok: { text: Hi } }, rule: skills/reads-valid-files }
  - { do: { read_skill: { directory: "skill://acme/forms", path: "inner/SKILL.md" } }, as: nested-skill-file }
  - { await: nested-skill-file, returns: *read, rule: skills/reads-valid-files }
  - { do: { read_skill: { directory: "skill://acme/forms", path: "../other/notes/a.md" } }, as: sibling }
  - { await: sibling, returns: &refused { error: $present }, rule: skills/reads-only-listed-files }
  - { do: { read_skill: { directory: "skill://acme/forms", path: "../forms-old/SKILL.md" } }, as: longer-name }
  - { await: longer-name, returns: *refused, rule: skills/reads-only-listed-files }
  - { do: { read_skill: { directory: "skill://acme/forms", path: "%2e%2e/other/notes/a.md" } }, as: escaped-parent }
  - { await: escaped-parent, returns: *refused, rule: skills/reads-only-listed-files }
  - { do: { read_skill: { directory: "skill://acme/forms", path: "/other/notes/a.md" } }, as: from-the-top }
  - { await: from-the-top, returns: *refused, rule: skills/reads-only-listed-files }
  - do: { read_skill: { directory: "skill://acme/forms", path: "skill://acme/other/notes/a.md" } }
    as: whole-uri-of-other
  - { await: whole-uri-of-other, returns: *refused, rule: skills/reads-only-listed-files }
  - { do: { read_skill: { directory: "skill://acme/forms", path: "other://acme/forms/notes/a.md" } }, as: other-scheme }
  - { await: other-scheme, returns: *refused, rule: skills/reads-only-listed-files }
  - { do: { read_skill: { directory: "skill://acme/forms", path: "C:/notes/a.md" } }, as: drive }
  - { await: drive, returns: *refused, rule: skills/reads-only-listed-files }
  - { do: { read_skill: { directory: "skill://acme/forms", path: "c:a" } }, as: letter-and-colon }
  - { await: letter-and-colon, returns: *refused, rule: skills/reads-only-listed-files }
  - { do: { read_skill: { directory: "skill://acme/forms", path: "1:a" } }, as: digit-and-colon }
  - { await: digit-and-colon, returns: *refused, rule: skills/reads-only-listed-files }
  - { do: { read_skill: { directory: "skill://acme/forms", path: "a" } }, as: one-letter }
  - { await: one-letter, returns: *refused, rule: skills/reads-only-listed-files }
  - { do: { read_skill: { directory: "skill://acme/forms", path: "\\\\notes" } }, as: share }
  - { await: share, returns: *refused, rule: skills/reads-only-listed-files }
  - { do: { read_skill: { directory: "skill://acme/forms", path: "notes" } }, as: directory }
  - { await: directory, returns: *refused, rule: skills/reads-only-listed-files }
  - { do: { read_skill: { directory: "skill://acme/forms", path: "." } }, as: root }
  - { await: root, returns: *refused, rule: skills/reads-only-listed-files }
  - { do: { read_skill: { directory: "skill://acme/forms", path: ".." } }, as: parent }
  - { await: parent, returns: *refused, rule: skills/reads-only-listed-files }
  - { do: { read_skill: { directory: "skill://acme/forms", path: "skill://[" } }, as: no-reference }
  - { await: no-reference, returns: *refused, rule: skills/reads-only-listed-files }
  # These may be taken for a listed file.
  - { do: { read_skill: { directory: "skill://acme/forms", path: "./notes/a.md" } }, as: dot }
  - { await: dot, returns: &ends { $either: [{ ok: $present }, { error: $present }] }, rule: lifecycle/stays-usable }
  - { do: { read_skill: { directory: "skill://acme/forms", path: "inner/../notes/a.md" } }, as: down-and-up }
  - { await: down-and-up, returns: *ends, rule: lifecycle/stays-usable }
  - { do: { read_skill: { directory: "skill://acme/forms", path: "../forms/notes/a.md" } }, as: up-and-down }
  - { await: up-and-down, returns: *ends, rule: lifecycle/stays-usable }
  - { do: { read_skill: { directory: "skill://acme/forms", path: "notes//a.md" } }, as: two-slashes }
  - { await: two-slashes, returns: *ends, rule: lifecycle/stays-usable }
  - { do: { read_skill: { directory: "skill://acme/forms", path: "notes\\a.md" } }, as: backslash }
  - { await: backslash, returns: *ends, rule: lifecycle/stays-usable }
  - { do: { read_skill: { directory: "skill://acme/forms", path: "notes/a.md#top#left" } }, as: fragment }
  - { await: fragment, returns: *ends, rule: lifecycle/stays-usable }
  - { do: { read_skill: { directory: "skill://acme/forms", path: "notes/a.md?b" } }, as: query }
  - { await: query, returns: *ends, rule: lifecycle/stays-usable }
  - { do: { read_skill: { directory: "skill://acme/forms", path: "skill://acme/forms/notes/a.md" } }, as: whole-uri }
  - { await: whole-uri, returns: *ends, rule: lifecycle/stays-usable }
  - { do: { read_skill: { directory: "skill://acme/forms", path: "./SKILL%2Emd#top" } }, as: skill-file }
  - { await: skill-file, returns: *ends, rule: lifecycle/stays-usable }
