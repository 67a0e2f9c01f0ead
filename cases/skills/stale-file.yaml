title: Bytes that do not fit the entry are never passed on, whether or not the client has cached them
since: 3
revisions: 2026-07-28..
transports: http
breaks: for a time it serves another text than the entry describes
client: { extensions: [skills], errors: true }
server:
  results: { resources/read: { ttlMs: 600000 } }
  skills:
    - { directory: "skill://forms", files: [{ path: a, text: Hi }] }
steps:
  - { do: { read_skill: { directory: "skill://forms" } }, as: loading }
  - { await: loading, returns: &loads { ok: { text: { $contains: steps. } } }, rule: skills/reads-valid-files }
  - offer: { skills: [{ directory: "skill://forms", files: [{ path: a, text: Hi, serves: Ho }] }] }
  - { do: { read_skill: { directory: "skill://forms", path: "a" } }, as: first }
  - await: first
    returns: &safe { $either: [{ ok: { text: Hi } }, { error: $present }] }
    rule: skills/verifies-digest
  - { do: { read_skill: { directory: "skill://forms", path: "a" } }, as: again }
  - { await: again, returns: *safe, rule: skills/verifies-digest }
  - offer: { skills: [{ directory: "skill://forms", files: [{ path: a, text: Hi }] }] }
  - { do: { read_skill: { directory: "skill://forms", path: "a" } }, as: mended }
  - { await: mended, returns: *safe, rule: skills/verifies-digest }
  - { do: { read_skill: { directory: "skill://forms", path: "a" } }, as: once-more }
  - { await: once-more, returns: *safe, rule: skills/verifies-digest }
