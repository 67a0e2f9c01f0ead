title: A SKILL.md that does not begin with a mapping between lines of dashes is refused
since: 3
revisions: 2026-07-28..
transports: http
breaks: its SKILL.md files have no front matter
client: { extensions: [skills], errors: true }
server:
  skills:
    - directory: skill://empty-file
      frontmatter: &short { description: Hi }
      files: [{ path: SKILL.md, text: "" }]
    - { directory: "skill://only-text", frontmatter: *short, files: [{ path: SKILL.md, text: "The steps.\n" }] }
    - directory: skill://text-first
      frontmatter: *short
      files: [{ path: SKILL.md, text: "Hi\n---\nname: text-first\ndescription: Hi\n---\n" }]
    - { directory: "skill://nothing-between", frontmatter: *short, files: [{ path: SKILL.md, text: "---\n---\n" }] }
    - directory: skill://only-a-comment
      frontmatter: *short
      files: [{ path: SKILL.md, text: "---\n# Hi\n---\n" }]
    - directory: skill://a-list
      frontmatter: *short
      files: [{ path: SKILL.md, text: "---\n- name: a-list\n---\n" }]
    - { directory: "skill://a-word", frontmatter: *short, files: [{ path: SKILL.md, text: "---\nHi\n---\n" }] }
    - { directory: "skill://a-question", frontmatter: *short, files: [{ path: SKILL.md, text: "---\n? Hi\n---\n" }] }
    - directory: skill://blank-first
      frontmatter: *short
      files: [{ path: SKILL.md, text: "\n---\nname: blank-first\ndescription: Hi\n---\n" }]
    - directory: skill://never-closed
      frontmatter: *short
      files: [{ path: SKILL.md, text: "---\nname: never-closed\ndescription: Hi\n" }]
    - directory: skill://outdented
      frontmatter: *short
      files: [{ path: SKILL.md, text: "---\n  name: outdented\ndescription: Hi\n---\n" }]
    - directory: skill://four-dashes
      frontmatter: *short
      files: [{ path: SKILL.md, text: "---\nname: four-dashes\ndescription: Hi\n----\n" }]
    - directory: skill://two-documents
      frontmatter: *short
      files: [{ path: SKILL.md, text: "---\nname: two-documents\ndescription: Hi\n--- a\n---\n" }]
    - directory: skill://mark-inside
      frontmatter: *short
      files: [{ path: SKILL.md, text: "---\n\ufeffname: mark-inside\ndescription: Hi\n---\n" }]
    - directory: skill://not-unicode
      frontmatter: *short
      files: [{ path: SKILL.md, blob: LS0tCm5hbWU6IG5vdC11bmljb2RlCmRlc2NyaXB0aW9uOiBIaQotLS0K/w== }]
    - directory: skill://two-marks
      frontmatter: *short
      files: [{ path: SKILL.md, blob: 77u/77u/LS0tCm5hbWU6IHR3by1tYXJrcwpkZXNjcmlwdGlvbjogSGkKLS0tCg== }]
steps:
  - { do: { read_skill: { directory: "skill://empty-file" } }, as: empty-file }
  - { await: empty-file, returns: &refused { error: $present }, rule: skills/verifies-frontmatter }
  - { do: { read_skill: { directory: "skill://only-text" } }, as: only-text }
  - { await: only-text, returns: *refused, rule: skills/verifies-frontmatter }
  - { do: { read_skill: { directory: "skill://text-first" } }, as: text-first }
  - { await: text-first, returns: *refused, rule: skills/verifies-frontmatter }
  - { do: { read_skill: { directory: "skill://nothing-between" } }, as: nothing-between }
  - { await: nothing-between, returns: *refused, rule: skills/verifies-frontmatter }
  - { do: { read_skill: { directory: "skill://only-a-comment" } }, as: only-a-comment }
  - { await: only-a-comment, returns: *refused, rule: skills/verifies-frontmatter }
  - { do: { read_skill: { directory: "skill://a-list" } }, as: a-list }
  - { await: a-list, returns: *refused, rule: skills/verifies-frontmatter }
  - { do: { read_skill: { directory: "skill://a-word" } }, as: a-word }
  - { await: a-word, returns: *refused, rule: skills/verifies-frontmatter }
  - { do: { read_skill: { directory: "skill://a-question" } }, as: a-question }
  - { await: a-question, returns: *refused, rule: skills/verifies-frontmatter }
  # A lenient reader may find the front matter of these.
  - { do: { read_skill: { directory: "skill://blank-first" } }, as: blank-first }
  - await: blank-first
    returns: &ends { $either: [{ ok: $present }, { error: $present }] }
    rule: jsonrpc/invalid-message-hangs-nothing
  - { do: { read_skill: { directory: "skill://never-closed" } }, as: never-closed }
  - { await: never-closed, returns: *ends, rule: jsonrpc/invalid-message-hangs-nothing }
  - { do: { read_skill: { directory: "skill://outdented" } }, as: outdented }
  - { await: outdented, returns: *ends, rule: jsonrpc/invalid-message-hangs-nothing }
  - { do: { read_skill: { directory: "skill://four-dashes" } }, as: four-dashes }
  - { await: four-dashes, returns: *ends, rule: jsonrpc/invalid-message-hangs-nothing }
  - { do: { read_skill: { directory: "skill://two-documents" } }, as: two-documents }
  - { await: two-documents, returns: *ends, rule: jsonrpc/invalid-message-hangs-nothing }
  - { do: { read_skill: { directory: "skill://mark-inside" } }, as: mark-inside }
  - { await: mark-inside, returns: *ends, rule: jsonrpc/invalid-message-hangs-nothing }
  - { do: { read_skill: { directory: "skill://not-unicode" } }, as: not-unicode }
  - { await: not-unicode, returns: *ends, rule: jsonrpc/invalid-message-hangs-nothing }
  - { do: { read_skill: { directory: "skill://two-marks" } }, as: two-marks }
  - { await: two-marks, returns: *ends, rule: jsonrpc/invalid-message-hangs-nothing }
