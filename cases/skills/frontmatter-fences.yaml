title: Front matter is found between its two lines of dashes, with either line end
since: 3
revisions: 2026-07-28..
transports: http
client: { extensions: [skills], errors: true }
server:
  skills:
    - directory: skill://windows
      frontmatter: &short { description: Hi }
      files: [{ path: SKILL.md, text: "---\r\nname: windows\r\ndescription: Hi\r\n---\r\nThe steps.\r\n" }]
    - directory: skill://no-body
      frontmatter: *short
      files: [{ path: SKILL.md, text: "---\nname: no-body\ndescription: Hi\n---" }]
    - directory: skill://comments
      frontmatter: *short
      files: [{ path: SKILL.md, text: "---\n\n# ---\nname: comments\ndescription: Hi\n\n# a ---\n---\nThe steps." }]
    - directory: skill://indented
      frontmatter: *short
      files: [{ path: SKILL.md, text: "---\n  name: indented\n  description: Hi\n---\nThe steps." }]
    - directory: skill://as-blob
      frontmatter: *short
      files: [{ path: SKILL.md, blob: LS0tCm5hbWU6IGFzLWJsb2IKZGVzY3JpcHRpb246IEhpCi0tLQpUaGUgc3RlcHMuIMOp }]
    - directory: skill://byte-order-mark
      frontmatter: *short
      files: [{ path: SKILL.md, text: "\ufeff---\nname: byte-order-mark\ndescription: Hi\n---\n" }]
    - directory: skill://space-after-first
      frontmatter: *short
      files: [{ path: SKILL.md, text: "--- \t\nname: space-after-first\ndescription: Hi\n---\n" }]
    - directory: skill://space-after-last
      frontmatter: *short
      files: [{ path: SKILL.md, text: "---\nname: space-after-last\ndescription: Hi\n--- \t\n" }]
    - directory: skill://in-braces
      frontmatter: *short
      files: [{ path: SKILL.md, text: "---\n{ name: in-braces, description: Hi }\n---\n" }]
    - directory: skill://marked-blob
      frontmatter: *short
      files: [{ path: SKILL.md, blob: 77u/LS0tCm5hbWU6IG1hcmtlZC1ibG9iCmRlc2NyaXB0aW9uOiBIaQotLS0K }]
steps:
  - { do: { read_skill: { directory: "skill://windows" } }, as: windows }
  - { await: windows, returns: &loads { ok: { text: { $contains: steps. } } }, rule: skills/reads-valid-files }
  - { do: { read_skill: { directory: "skill://no-body" } }, as: no-body }
  - { await: no-body, returns: { ok: $present }, rule: skills/reads-valid-files }
  - { do: { read_skill: { directory: "skill://comments" } }, as: comments }
  - { await: comments, returns: *loads, rule: skills/reads-valid-files }
  - { do: { read_skill: { directory: "skill://indented" } }, as: indented }
  - { await: indented, returns: *loads, rule: skills/reads-valid-files }
  - { do: { read_skill: { directory: "skill://as-blob" } }, as: as-blob }
  - { await: as-blob, returns: *loads, rule: skills/reads-valid-files }
  # The specification leaves the others open.
  - { do: { read_skill: { directory: "skill://byte-order-mark" } }, as: byte-order-mark }
  - await: byte-order-mark
    returns: &ends { $either: [{ ok: $present }, { error: $present }] }
    rule: lifecycle/stays-usable
  - { do: { read_skill: { directory: "skill://space-after-first" } }, as: space-after-first }
  - { await: space-after-first, returns: *ends, rule: lifecycle/stays-usable }
  - { do: { read_skill: { directory: "skill://space-after-last" } }, as: space-after-last }
  - { await: space-after-last, returns: *ends, rule: lifecycle/stays-usable }
  - { do: { read_skill: { directory: "skill://in-braces" } }, as: in-braces }
  - { await: in-braces, returns: *ends, rule: lifecycle/stays-usable }
  - { do: { read_skill: { directory: "skill://marked-blob" } }, as: marked-blob }
  - { await: marked-blob, returns: *ends, rule: lifecycle/stays-usable }
