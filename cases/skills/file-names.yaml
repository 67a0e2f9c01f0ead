title: Files whose names differ only slightly are kept apart
since: 3
revisions: 2026-07-28..
transports: http
client: { extensions: [skills], errors: true }
server:
  skills:
    - directory: skill://forms
      files:
        - { path: "a/b", text: File 1 }
        - { path: "ab", text: File 2 }
        - { path: "A/b", text: File 3 }
        - { path: "a%20b", text: File 4 }
        - { path: "a%2520b", text: File 5 }
        - { path: "%C3%A9", text: File 6 }
        - { path: "%C3%A8", text: File 7 }
        - { path: "%E4%B8%96", text: File 8 }
        - { path: "%E4%B8%97", text: File 9 }
        - { path: "%F0%9F%98%80", text: File 10 }
        - { path: "%F0%9F%98%81", text: File 11 }
        - { path: "%C3%A9a", text: File 12 }
        - { path: "x%C3%A9", text: File 13 }
        - { path: "Q&A", text: File 14 }
        - { path: "Q%23A", text: File 15 }
        - { path: "Q%3FA", text: File 16 }
        - { path: ".hidden", text: File 17 }
        - { path: "..a", text: File 18 }
steps:
  - { do: { read_skill: { directory: "skill://forms" } }, as: loading }
  - { await: loading, returns: &loads { ok: { text: { $contains: steps. } } }, rule: skills/reads-valid-files }
  - { do: { read_skill: { directory: "skill://forms", path: "a/b" } }, as: nested }
  - { await: nested, returns: { ok: { text: File 1 } }, rule: skills/reads-valid-files }
  - { do: { read_skill: { directory: "skill://forms", path: "ab" } }, as: joined }
  - { await: joined, returns: { ok: { text: File 2 } }, rule: skills/reads-valid-files }
  - { do: { read_skill: { directory: "skill://forms", path: "A/b" } }, as: capital }
  - { await: capital, returns: { ok: { text: File 3 } }, rule: skills/reads-valid-files }
  - { do: { read_skill: { directory: "skill://forms", path: ".hidden" } }, as: hidden }
  - { await: hidden, returns: { ok: { text: File 17 } }, rule: skills/reads-valid-files }
  - { do: { read_skill: { directory: "skill://forms", path: "..a" } }, as: dots }
  - { await: dots, returns: { ok: { text: File 18 } }, rule: skills/reads-valid-files }
  - { do: { read_skill: { directory: "skill://forms", path: "Q&A" } }, as: ampersand }
  - { await: ampersand, returns: { ok: { text: File 14 } }, rule: skills/reads-valid-files }
  # Whether the application names a file with or without escapes is up to the library.
  - { do: { read_skill: { directory: "skill://forms", path: "a b" } }, as: space }
  - { await: space, returns: &ends { $either: [{ ok: $present }, { error: $present }] }, rule: lifecycle/stays-usable }
  - { do: { read_skill: { directory: "skill://forms", path: "a%20b" } }, as: escaped-space }
  - { await: escaped-space, returns: *ends, rule: lifecycle/stays-usable }
  - { do: { read_skill: { directory: "skill://forms", path: "a%2520b" } }, as: escaped-percent }
  - { await: escaped-percent, returns: *ends, rule: lifecycle/stays-usable }
  - { do: { read_skill: { directory: "skill://forms", path: "é" } }, as: two-bytes }
  - { await: two-bytes, returns: *ends, rule: lifecycle/stays-usable }
  - { do: { read_skill: { directory: "skill://forms", path: "%c3%a8" } }, as: lower-case-escape }
  - { await: lower-case-escape, returns: *ends, rule: lifecycle/stays-usable }
  - { do: { read_skill: { directory: "skill://forms", path: "世" } }, as: three-bytes }
  - { await: three-bytes, returns: *ends, rule: lifecycle/stays-usable }
  - { do: { read_skill: { directory: "skill://forms", path: "%e4%b8%97" } }, as: lower-case-three }
  - { await: lower-case-three, returns: *ends, rule: lifecycle/stays-usable }
  - { do: { read_skill: { directory: "skill://forms", path: "😀" } }, as: four-bytes }
  - { await: four-bytes, returns: *ends, rule: lifecycle/stays-usable }
  - { do: { read_skill: { directory: "skill://forms", path: "%f0%9f%98%81" } }, as: lower-case-four }
  - { await: lower-case-four, returns: *ends, rule: lifecycle/stays-usable }
  - { do: { read_skill: { directory: "skill://forms", path: "%c3%a9%61" } }, as: escaped-letter-after }
  - { await: escaped-letter-after, returns: *ends, rule: lifecycle/stays-usable }
  - { do: { read_skill: { directory: "skill://forms", path: "%78%c3%a9" } }, as: escaped-letter-before }
  - { await: escaped-letter-before, returns: *ends, rule: lifecycle/stays-usable }
  - { do: { read_skill: { directory: "skill://forms", path: "Q%26A" } }, as: escaped-ampersand }
  - { await: escaped-ampersand, returns: *ends, rule: lifecycle/stays-usable }
  - { do: { read_skill: { directory: "skill://forms", path: "Q%23A" } }, as: escaped-hash }
  - { await: escaped-hash, returns: *ends, rule: lifecycle/stays-usable }
  - { do: { read_skill: { directory: "skill://forms", path: "Q#A" } }, as: hash }
  - { await: hash, returns: *ends, rule: lifecycle/stays-usable }
  - { do: { read_skill: { directory: "skill://forms", path: "Q?A" } }, as: question-mark }
  - { await: question-mark, returns: *ends, rule: lifecycle/stays-usable }
