title: Lists and mappings in front matter are read in block and in flow style
since: 3
revisions: 2026-07-28..
transports: http
client: { extensions: [skills] }
server:
  skills:
    - directory: skill://lists
      yaml: |
        indented:
          - one

          # A comment.
          -   two
          -
          - # No value.
          - [three]
        level:
        - one
        -
        - two
        commented: # Its items follow.
          - one
        nested:
          - - one
            - two
          -   - three
              - four
          -
            - five
          - # Nested: below.
            - six
      frontmatter:
        indented: [one, two, null, null, [three]]
        level: [one, null, two]
        commented: [one]
        nested: [[one, two], [three, four], [five], [six]]
    - directory: skill://mappings
      yaml: |
        outer:
         inner:
             deep: 1
             empty:
         list:
         - one
         after: 2
        items:
          - a: 1
            b: 2
          -   c: 3
              d:
              - 4
          -
            e: 5
          - f:
          - no key # here: none
          - no:key
          - { g: 6 }
        quoted:
          "below"
        flow:
          [a, { b: c }]
      frontmatter:
        outer: { inner: { deep: 1, empty: null }, list: [one], after: 2 }
        items: [{ a: 1, b: 2 }, { c: 3, d: [4] }, { e: 5 }, { f: null }, no key, "no:key", { g: 6 }]
        quoted: below
        flow: [a, { b: c }]
    - directory: skill://flow-lists
      yaml: |
        empty: [[], [  ], {}, { }]
        tight: [a,b,[c,d],{e: f}]
        loose: [  a b  ,  'c, d'  ,  "e]"  , [ f ]  ]  # A comment.
        trailing: [[a,], [b,  ], c]
        signs: [a:b, a#b, C# and F#, -a, -1, it's]
      frontmatter:
        empty: [[], [], {}, {}]
        tight: [a, b, [c, d], { e: f }]
        loose: [a b, "c, d", "e]", [f]]
        trailing: [[a], [b], c]
        signs: ["a:b", "a#b", "C# and F#", "-a", -1, "it's"]
    - directory: skill://flow-mappings
      yaml: |
        tight: {a: 1,b: two}
        loose: {  a b  :  c d  ,  e: [f]  ,  g: { h: ~ }  }
        quoted: {"a":1,'b': 'c', "d"  : "e"}
        trailing: [{a: 1,}, {b: 2,  }]
        signs: {a:b: c, -d: e#f}
      frontmatter:
        tight: { a: 1, b: two }
        loose: { a b: c d, e: [f], g: { h: null } }
        quoted: { a: 1, b: c, d: e }
        trailing: [{ a: 1 }, { b: 2 }]
        signs: { "a:b": c, "-d": "e#f" }
steps:
  - { do: { read_skill: { directory: "skill://lists" } }, as: lists }
  - { await: lists, returns: &loads { ok: { text: { $contains: steps. } } }, rule: skills/reads-valid-files }
  - { do: { read_skill: { directory: "skill://mappings" } }, as: mappings }
  - { await: mappings, returns: *loads, rule: skills/reads-valid-files }
  - { do: { read_skill: { directory: "skill://flow-lists" } }, as: flow-lists }
  - { await: flow-lists, returns: *loads, rule: skills/reads-valid-files }
  - { do: { read_skill: { directory: "skill://flow-mappings" } }, as: flow-mappings }
  - { await: flow-mappings, returns: *loads, rule: skills/reads-valid-files }
