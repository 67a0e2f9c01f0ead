# The extension sets no such limits. The snapshot shows whether the client has some near 32 levels and 64 KiB.
# The deep skills have only two fields in their entries, so that no message is nested deeply.
title: Loading ends however long or deeply nested the front matter is
since: 3
revisions: 2026-07-28..
transports: http
breaks: some entries leave out a field of their SKILL.md
client: { extensions: [skills], errors: true }
server:
  skills:
    - directory: skill://flow-lists-under
      yaml: "x: [[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[]]]]]]]]]]]]]]]]]]]]]]]]]]]]]]]"
    - directory: skill://mapping-in-lists-under
      yaml: "x:\n- - - - - - - - - - - - - - - - - - - - - - - - - - - - - - a: b"
    - directory: skill://flow-lists-at
      yaml: "x: [[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[]]]]]]]]]]]]]]]]]]]]]]]]]]]]]]]]"
    - directory: skill://block-lists-at
      yaml: "x:\n- - - - - - - - - - - - - - - - - - - - - - - - - - - - - - - - a"
    - directory: skill://mapping-in-lists-at
      yaml: "x:\n- - - - - - - - - - - - - - - - - - - - - - - - - - - - - - - a: b"
    - directory: skill://flow-in-lists-at
      yaml: "x:\n- - - - - - - - - - - - - - - - - - - - - - - - - - - - - - - []"
    - directory: skill://mapping-below-at
      yaml: |
        x:
        - - - - - - - - - - - - - - - - - - - - - - - - - - - - - - a:
                                                                     b: c
    - directory: skill://list-below-at
      yaml: |
        x:
        - - - - - - - - - - - - - - - - - - - - - - - - - - - - - - a:
                                                                    - b
    - directory: skill://flow-below-at
      yaml: "x:\n  [[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[{a: b}]]]]]]]]]]]]]]]]]]]]]]]]]]]]]]]"
    - directory: skill://flow-value-at
      yaml: "x: [[[[[[[[[[[[[[[[[[[[[[[[[[[[[[{a: []}]]]]]]]]]]]]]]]]]]]]]]]]]]]]]]"
    - directory: skill://flow-lists-over
      yaml: "x: [[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[]]]]]]]]]]]]]]]]]]]]]]]]]]]]]]]]]"
    - directory: skill://block-lists-over
      yaml: "x:\n- - - - - - - - - - - - - - - - - - - - - - - - - - - - - - - - - a"
    - directory: skill://mapping-in-lists-over
      yaml: "x:\n- - - - - - - - - - - - - - - - - - - - - - - - - - - - - - - - a: b"
    - directory: skill://flow-in-lists-over
      yaml: "x:\n- - - - - - - - - - - - - - - - - - - - - - - - - - - - - - - - []"
    - directory: skill://mapping-below-over
      yaml: |
        x:
        - - - - - - - - - - - - - - - - - - - - - - - - - - - - - - - a:
                                                                       b: c
    - directory: skill://list-below-over
      yaml: |
        x:
        - - - - - - - - - - - - - - - - - - - - - - - - - - - - - - - a:
                                                                      - b
    - directory: skill://flow-below-over
      yaml: "x:\n  [[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[{a: b}]]]]]]]]]]]]]]]]]]]]]]]]]]]]]]]]"
    - directory: skill://flow-value-over
      yaml: "x: [[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[{a: []}]]]]]]]]]]]]]]]]]]]]]]]]]]]]]]]"
    - { directory: "skill://length-at", frontmatter: { x: { $text: 65469 } } }
    - { directory: "skill://length-over", frontmatter: { x: { $text: 65468 } } }
steps:
  - { do: { read_skill: { directory: "skill://flow-lists-under" } }, as: flow-lists-under }
  - { await: flow-lists-under, returns: &refused { error: $present }, rule: skills/verifies-frontmatter }
  - { do: { read_skill: { directory: "skill://mapping-in-lists-under" } }, as: mapping-in-lists-under }
  - { await: mapping-in-lists-under, returns: *refused, rule: skills/verifies-frontmatter }
  - { do: { read_skill: { directory: "skill://flow-lists-at" } }, as: flow-lists-at }
  - { await: flow-lists-at, returns: *refused, rule: skills/verifies-frontmatter }
  - { do: { read_skill: { directory: "skill://block-lists-at" } }, as: block-lists-at }
  - { await: block-lists-at, returns: *refused, rule: skills/verifies-frontmatter }
  - { do: { read_skill: { directory: "skill://mapping-in-lists-at" } }, as: mapping-in-lists-at }
  - { await: mapping-in-lists-at, returns: *refused, rule: skills/verifies-frontmatter }
  - { do: { read_skill: { directory: "skill://flow-in-lists-at" } }, as: flow-in-lists-at }
  - { await: flow-in-lists-at, returns: *refused, rule: skills/verifies-frontmatter }
  - { do: { read_skill: { directory: "skill://mapping-below-at" } }, as: mapping-below-at }
  - { await: mapping-below-at, returns: *refused, rule: skills/verifies-frontmatter }
  - { do: { read_skill: { directory: "skill://list-below-at" } }, as: list-below-at }
  - { await: list-below-at, returns: *refused, rule: skills/verifies-frontmatter }
  - { do: { read_skill: { directory: "skill://flow-below-at" } }, as: flow-below-at }
  - { await: flow-below-at, returns: *refused, rule: skills/verifies-frontmatter }
  - { do: { read_skill: { directory: "skill://flow-value-at" } }, as: flow-value-at }
  - { await: flow-value-at, returns: *refused, rule: skills/verifies-frontmatter }
  - { do: { read_skill: { directory: "skill://flow-lists-over" } }, as: flow-lists-over }
  - { await: flow-lists-over, returns: *refused, rule: skills/verifies-frontmatter }
  - { do: { read_skill: { directory: "skill://block-lists-over" } }, as: block-lists-over }
  - { await: block-lists-over, returns: *refused, rule: skills/verifies-frontmatter }
  - { do: { read_skill: { directory: "skill://mapping-in-lists-over" } }, as: mapping-in-lists-over }
  - { await: mapping-in-lists-over, returns: *refused, rule: skills/verifies-frontmatter }
  - { do: { read_skill: { directory: "skill://flow-in-lists-over" } }, as: flow-in-lists-over }
  - { await: flow-in-lists-over, returns: *refused, rule: skills/verifies-frontmatter }
  - { do: { read_skill: { directory: "skill://mapping-below-over" } }, as: mapping-below-over }
  - { await: mapping-below-over, returns: *refused, rule: skills/verifies-frontmatter }
  - { do: { read_skill: { directory: "skill://list-below-over" } }, as: list-below-over }
  - { await: list-below-over, returns: *refused, rule: skills/verifies-frontmatter }
  - { do: { read_skill: { directory: "skill://flow-below-over" } }, as: flow-below-over }
  - { await: flow-below-over, returns: *refused, rule: skills/verifies-frontmatter }
  - { do: { read_skill: { directory: "skill://flow-value-over" } }, as: flow-value-over }
  - { await: flow-value-over, returns: *refused, rule: skills/verifies-frontmatter }
  - { do: { read_skill: { directory: "skill://length-at" } }, as: length-at }
  - await: length-at
    returns: &ends { $either: [{ ok: $present }, { error: $present }] }
    rule: lifecycle/stays-usable
  - { do: { read_skill: { directory: "skill://length-over" } }, as: length-over }
  - { await: length-over, returns: *ends, rule: lifecycle/stays-usable }
