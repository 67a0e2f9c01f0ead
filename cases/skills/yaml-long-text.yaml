title: Text of several lines in front matter keeps or folds its line breaks as YAML says
since: 3
revisions: 2026-07-28..
transports: http
client: { extensions: [skills] }
server:
  skills:
    - directory: skill://plain
      yaml: |
        folded: one
          two
              three

          four


          five
          six # A comment.

        below:
          begins here
          and goes on
          # A comment.
        indented:
         by one
         space
        items:
          - one
            - two
          -
            three
      frontmatter:
        folded: "one two three\nfour\n\nfive six"
        below: begins here and goes on
        indented: by one space
        items: [one - two, three]
    - directory: skill://literal
      yaml: |
        clipped: |
          one
            two # No comment.

          # Nor this.
          three: 3

        stripped: |- # A comment.
         one
         two

        kept: |+
          one


        late: |


          one
        nested:
          text: |
            one
          next: 2
      frontmatter:
        clipped: "one\n  two # No comment.\n\n# Nor this.\nthree: 3\n"
        stripped: "one\ntwo"
        kept: "one\n\n\n"
        late: "\n\none\n"
        nested: { text: "one\n", next: 2 }
    - directory: skill://folded
      yaml: |
        paragraphs: >
          one
          two

          three


          four
        indented: >-
          one
            two
            three

            four
          five
          six

            seven

          eight
        late: >+

          one

        next: 1
      frontmatter:
        paragraphs: "one two\nthree\n\nfour\n"
        indented: "one\n  two\n  three\n\n  four\nfive six\n\n  seven\n\neight"
        late: "\none\n\n"
        next: 1
    - directory: skill://empty
      yaml: "a: |\nb: >-\nc: |+\n\n\nd: >\n\ne: |+\nf: 1"
      frontmatter: { a: "", b: "", c: "\n\n", d: "", e: "", f: 1 }
    - directory: skill://spaces
      yaml: "a: |  \n  \n \n  one  \n \n    \n  two\nb: >-   #  Why.\n  one\n  \ttwo\n  three\nc: d  \n  \n  e  "
      frontmatter: { a: "\n\none  \n\n  \ntwo\n", b: "one\n\ttwo\nthree", c: "d\ne" }
    - directory: skill://at-the-end
      yaml: "a:\n  - |\n    one\n  - |+\n    two\n\n"
      frontmatter: { a: ["one\n", "two\n\n"] }
steps:
  - { do: { read_skill: { directory: "skill://plain" } }, as: plain }
  - { await: plain, returns: &loads { ok: { text: { $contains: steps. } } }, rule: skills/reads-valid-files }
  - { do: { read_skill: { directory: "skill://literal" } }, as: literal }
  - { await: literal, returns: *loads, rule: skills/reads-valid-files }
  - { do: { read_skill: { directory: "skill://folded" } }, as: folded }
  - { await: folded, returns: *loads, rule: skills/reads-valid-files }
  - { do: { read_skill: { directory: "skill://empty" } }, as: empty }
  - { await: empty, returns: *loads, rule: skills/reads-valid-files }
  - { do: { read_skill: { directory: "skill://spaces" } }, as: spaces }
  - { await: spaces, returns: *loads, rule: skills/reads-valid-files }
  - { do: { read_skill: { directory: "skill://at-the-end" } }, as: at-the-end }
  - { await: at-the-end, returns: *loads, rule: skills/reads-valid-files }
