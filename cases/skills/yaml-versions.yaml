# The extension names no version of YAML. The entries follow 1.2, and the snapshot shows which skills the client takes.
title: Loading ends where YAML parsers read front matter differently
since: 3
revisions: 2026-07-28..
transports: http
client: { extensions: [skills], errors: true }
server:
  skills:
    - directory: skill://old-booleans
      yaml: "x: [yes, No, on, OFF]"
      frontmatter: { x: ["yes", "No", "on", "OFF"] }
    - { directory: "skill://date-and-time", yaml: "x: [2026-01-01, 1:30]", frontmatter: { x: ["2026-01-01", "1:30"] } }
    - { directory: "skill://octal", yaml: "x: [0o17, 0o7, 010]", frontmatter: { x: [15, 7, 10] } }
    - directory: skill://other-bases
      yaml: "x: [0b11, 1_000, -0x1, 0x, 0o]"
      frontmatter: { x: ["0b11", "1_000", "-0x1", "0x", "0o"] }
    - directory: skill://exponents
      yaml: "x: [1e3, 12E+10, 1., -.5, 2.e1]"
      frontmatter: { x: [1000, 120000000000, 1, -0.5, 20] }
    - directory: skill://mixed-case
      yaml: "x: [nULL, tRUE, fALSE, .iNF, -.nan]"
      frontmatter: { x: ["nULL", "tRUE", "fALSE", ".iNF", "-.nan"] }
    - directory: skill://tabs-between
      yaml: "a:\tb\t# c\n\"d\":\t\"e\"\t# f\ng\t: h\t\ni: |-\t# j\n  k\nl: >-\t\n  m"
      frontmatter: { a: b, d: e, g: h, i: k, l: m }
    - { directory: "skill://tabs-in-flow", yaml: "a: [\tb\t,\tc]\nd: {e:\tf}", frontmatter: { a: [b, c], d: { e: f } } }
    - directory: skill://tabs-in-list
      yaml: "a:\n  -\tb\n  - c\t# d: e\n  - f:\tg"
      frontmatter: { a: [b, c, { f: g }] }
    - { directory: "skill://tab-in-blank-line", yaml: "a: b\n\t\n\t# c\nd: e", frontmatter: { a: b, d: e } }
    - { directory: "skill://tab-after-block", yaml: "a: |\n  b\n\t\nc: d", frontmatter: { a: "b\n", c: d } }
    - { directory: "skill://escaped-tab", yaml: "x: \"a\\\tb\"", frontmatter: { x: "a\tb" } }
    - { directory: "skill://tab-begins-text", yaml: "x: >\n\n  \ta\n  b", frontmatter: { x: "\n\ta\nb\n" } }
    - { directory: "skill://signs-in-flow", yaml: "x: [?a, :b]", frontmatter: { x: ["?a", ":b"] } }
    - { directory: "skill://colon-first", yaml: "x: :a\n:y: b", frontmatter: { x: ":a", ":y": b } }
    - { directory: "skill://next-line", yaml: "x: a\u0085b", frontmatter: { x: "a\u0085b" } }
    - { directory: "skill://line-separator", yaml: "x: a\u2028b", frontmatter: { x: "a\u2028b" } }
    - { directory: "skill://lone-return", yaml: "x: a\rz: b", frontmatter: { x: a, z: b } }
    - { directory: "skill://surrogate-pair", yaml: "x: \"\\ud83d\\ude00\"", frontmatter: { x: 😀 } }
    - { directory: "skill://number-as-key", yaml: "1: a", frontmatter: { "1": a } }
    - { directory: "skill://null-as-key", yaml: "~: a", frontmatter: { "~": a } }
    - { directory: "skill://boolean-as-key", yaml: "x: {true: a}", frontmatter: { x: { "true": a } } }
    - { directory: "skill://prototype-key", yaml: "x:\n  __proto__: a", frontmatter: { x: { __proto__: a } } }
    - directory: skill://quoted-prototype-key
      yaml: "x:\n  \"__proto__\": a"
      frontmatter: { x: { __proto__: a } }
    - directory: skill://prototype-key-in-flow
      yaml: "x: {\"__proto__\": a}"
      frontmatter: { x: { __proto__: a } }
    - directory: skill://inherited-keys
      yaml: "constructor: a\nx: {toString: b}"
      frontmatter: { constructor: a, x: { toString: b } }
steps:
  - { do: { read_skill: { directory: "skill://old-booleans" } }, as: old-booleans }
  - await: old-booleans
    returns: &ends { $either: [{ ok: $present }, { error: $present }] }
    rule: lifecycle/stays-usable
  - { do: { read_skill: { directory: "skill://date-and-time" } }, as: date-and-time }
  - { await: date-and-time, returns: *ends, rule: lifecycle/stays-usable }
  - { do: { read_skill: { directory: "skill://octal" } }, as: octal }
  - { await: octal, returns: *ends, rule: lifecycle/stays-usable }
  - { do: { read_skill: { directory: "skill://other-bases" } }, as: other-bases }
  - { await: other-bases, returns: *ends, rule: lifecycle/stays-usable }
  - { do: { read_skill: { directory: "skill://exponents" } }, as: exponents }
  - { await: exponents, returns: *ends, rule: lifecycle/stays-usable }
  - { do: { read_skill: { directory: "skill://mixed-case" } }, as: mixed-case }
  - { await: mixed-case, returns: *ends, rule: lifecycle/stays-usable }
  - { do: { read_skill: { directory: "skill://tabs-between" } }, as: tabs-between }
  - { await: tabs-between, returns: *ends, rule: lifecycle/stays-usable }
  - { do: { read_skill: { directory: "skill://tabs-in-flow" } }, as: tabs-in-flow }
  - { await: tabs-in-flow, returns: *ends, rule: lifecycle/stays-usable }
  - { do: { read_skill: { directory: "skill://tabs-in-list" } }, as: tabs-in-list }
  - { await: tabs-in-list, returns: *ends, rule: lifecycle/stays-usable }
  - { do: { read_skill: { directory: "skill://tab-in-blank-line" } }, as: tab-in-blank-line }
  - { await: tab-in-blank-line, returns: *ends, rule: lifecycle/stays-usable }
  - { do: { read_skill: { directory: "skill://tab-after-block" } }, as: tab-after-block }
  - { await: tab-after-block, returns: *ends, rule: lifecycle/stays-usable }
  - { do: { read_skill: { directory: "skill://escaped-tab" } }, as: escaped-tab }
  - { await: escaped-tab, returns: *ends, rule: lifecycle/stays-usable }
  - { do: { read_skill: { directory: "skill://tab-begins-text" } }, as: tab-begins-text }
  - { await: tab-begins-text, returns: *ends, rule: lifecycle/stays-usable }
  - { do: { read_skill: { directory: "skill://signs-in-flow" } }, as: signs-in-flow }
  - { await: signs-in-flow, returns: *ends, rule: lifecycle/stays-usable }
  - { do: { read_skill: { directory: "skill://colon-first" } }, as: colon-first }
  - { await: colon-first, returns: *ends, rule: lifecycle/stays-usable }
  - { do: { read_skill: { directory: "skill://next-line" } }, as: next-line }
  - { await: next-line, returns: *ends, rule: lifecycle/stays-usable }
  - { do: { read_skill: { directory: "skill://line-separator" } }, as: line-separator }
  - { await: line-separator, returns: *ends, rule: lifecycle/stays-usable }
  - { do: { read_skill: { directory: "skill://lone-return" } }, as: lone-return }
  - { await: lone-return, returns: *ends, rule: lifecycle/stays-usable }
  - { do: { read_skill: { directory: "skill://surrogate-pair" } }, as: surrogate-pair }
  - { await: surrogate-pair, returns: *ends, rule: lifecycle/stays-usable }
  - { do: { read_skill: { directory: "skill://number-as-key" } }, as: number-as-key }
  - { await: number-as-key, returns: *ends, rule: lifecycle/stays-usable }
  - { do: { read_skill: { directory: "skill://null-as-key" } }, as: null-as-key }
  - { await: null-as-key, returns: *ends, rule: lifecycle/stays-usable }
  - { do: { read_skill: { directory: "skill://boolean-as-key" } }, as: boolean-as-key }
  - { await: boolean-as-key, returns: *ends, rule: lifecycle/stays-usable }
  - { do: { read_skill: { directory: "skill://prototype-key" } }, as: prototype-key }
  - { await: prototype-key, returns: *ends, rule: lifecycle/stays-usable }
  - { do: { read_skill: { directory: "skill://quoted-prototype-key" } }, as: quoted-prototype-key }
  - { await: quoted-prototype-key, returns: *ends, rule: lifecycle/stays-usable }
  - { do: { read_skill: { directory: "skill://prototype-key-in-flow" } }, as: prototype-key-in-flow }
  - { await: prototype-key-in-flow, returns: *ends, rule: lifecycle/stays-usable }
  - { do: { read_skill: { directory: "skill://inherited-keys" } }, as: inherited-keys }
  - { await: inherited-keys, returns: *ends, rule: lifecycle/stays-usable }
