title: Plain and quoted values in front matter are read as YAML reads them
since: 3
revisions: 2026-07-28..
transports: http
client: { extensions: [skills] }
server:
  skills:
    - directory: skill://constants
      yaml: |
        nothing: [~, null, Null, NULL]
        right: [true, True, TRUE]
        wrong: [false, False, FALSE]
        empty:
        commented: # No value.
        last:
      frontmatter:
        nothing: [null, null, null, null]
        right: [true, true, true]
        wrong: [false, false, false]
        empty: null
        commented: null
        last: null
    - directory: skill://numbers
      yaml: |
        whole: [0, 7, 42, -17, +23]
        hexadecimal: [0x1F, 0xab, 0x9]
        fractions: [1.5, -12.25, +0.75, .25, 1.25e-2, 2.5E-10, 1.03125e+1]
      frontmatter:
        whole: [0, 7, 42, -17, 23]
        hexadecimal: [31, 171, 9]
        fractions: [1.5, -12.25, 0.75, 0.25, 0.0125, 0.00000000025, 10.3125]
    - directory: skill://words
      yaml: |
        constants: [nullable, not null, ~a, untrue, true story, not false, falsehood]
        numbers: [v12, 12px, 1.2.3, v1.5, 1e, e3, 1e+, ., +, --1]
        bases: [0xZ, 0x1G, a0x1, 0o8, 0o7a, a0o7]
        infinities: [.infinite, a.inf, .nanny, a.nan]
      frontmatter:
        constants: ["nullable", "not null", "~a", "untrue", "true story", "not false", "falsehood"]
        numbers: ["v12", "12px", "1.2.3", "v1.5", "1e", "e3", "1e+", ".", "+", "--1"]
        bases: ["0xZ", "0x1G", "a0x1", "0o8", "0o7a", "a0o7"]
        infinities: [".infinite", "a.inf", ".nanny", "a.nan"]
    - directory: skill://punctuation
      yaml: |
        colon: a:b
        hash: C# and F#
        dash: -v
        question: ?why
        inside: it's "so", [a] {b} & *c | d > e - f? g
        comment: before   # After: this.
        # A line of comment.
        two words  : and a space before the colon
        a:b#c: key
        -k: dash
      frontmatter:
        colon: "a:b"
        hash: "C# and F#"
        dash: "-v"
        question: "?why"
        inside: "it's \"so\", [a] {b} & *c | d > e - f? g"
        comment: before
        two words: and a space before the colon
        "a:b#c": key
        "-k": dash
    - directory: skill://quotes
      yaml: |
        single: 'it''s \n "so" # here: too'   # A comment.
        double: "it's \"so\" # here: too" # A comment.
        empty: ['', "", '''']
        types: ['1', "true", 'null']
        "double: key": 1
        'single # key':   2
        "below":
          - "item: quoted"
          - 'key': value
      frontmatter:
        single: "it's \\n \"so\" # here: too"
        double: "it's \"so\" # here: too"
        empty: ["", "", "'"]
        types: ["1", "true", "null"]
        "double: key": 1
        "single # key": 2
        below: ["item: quoted", { key: value }]
    - directory: skill://escapes
      yaml: |
        control: "\0\a\b\t\n\v\f\r\e."
        signs: "\ \"\/\\."
        spaces: "\N\_\L\P."
        numbered: "\x41b\u00e9c\u4E16d\U0001F600e\U0010FFFFf"
      frontmatter:
        control: "\u0000\u0007\u0008\u0009\u000a\u000b\u000c\u000d\u001b."
        signs: ' "/\.'
        spaces: "\u0085\u00a0\u2028\u2029."
        numbered: "Abéc世d😀e\U0010FFFFf"
steps:
  - { do: { read_skill: { directory: "skill://constants" } }, as: constants }
  - { await: constants, returns: &loads { ok: { text: { $contains: steps. } } }, rule: skills/reads-valid-files }
  - { do: { read_skill: { directory: "skill://numbers" } }, as: numbers }
  - { await: numbers, returns: *loads, rule: skills/reads-valid-files }
  - { do: { read_skill: { directory: "skill://words" } }, as: words }
  - { await: words, returns: *loads, rule: skills/reads-valid-files }
  - { do: { read_skill: { directory: "skill://punctuation" } }, as: punctuation }
  - { await: punctuation, returns: *loads, rule: skills/reads-valid-files }
  - { do: { read_skill: { directory: "skill://quotes" } }, as: quotes }
  - { await: quotes, returns: *loads, rule: skills/reads-valid-files }
  - { do: { read_skill: { directory: "skill://escapes" } }, as: escapes }
  - { await: escapes, returns: *loads, rule: skills/reads-valid-files }
