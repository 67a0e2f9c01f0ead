title: Reading ends whatever items the result for a file has, and no other bytes are passed on
since: 3
revisions: 2026-07-28..
transports: http
breaks: it answers reads with other items than the file
client: { extensions: [skills], errors: true }
server:
  skills:
    - { directory: "skill://forms", files: [{ path: a, text: Hi }] }
steps:
  - { do: { read_skill: { directory: "skill://forms" } }, as: loading }
  - { await: loading, returns: &loads { ok: { text: { $contains: steps. } } }, rule: skills/reads-valid-files }
  - offer: { results: { resources/read: { contents: [{ uri: &uri "skill://forms/a", blob: SGk=, mimeType: text/plain }] } } }
  - { do: { read_skill: { directory: "skill://forms", path: "a" } }, as: as-blob }
  - { await: as-blob, returns: &read { ok: { text: Hi } }, rule: skills/reads-valid-files }
  - offer: { results: { resources/read: { contents: [] } } }
  - { do: { read_skill: { directory: "skill://forms", path: "a" } }, as: no-items }
  - await: no-items
    returns: &safe { $either: [{ ok: { text: Hi } }, { error: $present }] }
    rule: skills/verifies-digest
  - offer: { results: { resources/read: { contents: [{ uri: "skill://forms/b", text: Hi }] } } }
  - { do: { read_skill: { directory: "skill://forms", path: "a" } }, as: other-uri }
  - { await: other-uri, returns: *safe, rule: skills/verifies-digest }
  - offer: { results: { resources/read: { contents: [{ uri: a, text: Hi }] } } }
  - { do: { read_skill: { directory: "skill://forms", path: "a" } }, as: no-uri }
  - { await: no-uri, returns: *safe, rule: skills/verifies-digest }
  - offer: { results: { resources/read: { contents: [{ uri: "skill://other/a", text: Ho }, { uri: *uri, text: Hi }] } } }
  - { do: { read_skill: { directory: "skill://forms", path: "a" } }, as: second-item }
  - { await: second-item, returns: *safe, rule: skills/verifies-digest }
  - offer: { results: { resources/read: { contents: [{ uri: *uri, text: Hi }, { uri: *uri, text: Ho }] } } }
  - { do: { read_skill: { directory: "skill://forms", path: "a" } }, as: twice }
  - { await: twice, returns: *safe, rule: skills/verifies-digest }
  - offer: { results: { resources/read: { contents: [{ uri: "skill://forms/%61", text: Hi }] } } }
  - { do: { read_skill: { directory: "skill://forms", path: "a" } }, as: escaped-uri }
  - { await: escaped-uri, returns: *safe, rule: skills/verifies-digest }
  - offer: { results: { resources/read: { contents: [{ uri: "skill://forms/a#b", text: Hi }] } } }
  - { do: { read_skill: { directory: "skill://forms", path: "a" } }, as: fragment }
  - { await: fragment, returns: *safe, rule: skills/verifies-digest }
  - offer: { results: { resources/read: { contents: [{ uri: "skill://forms/a?b", text: Hi }] } } }
  - { do: { read_skill: { directory: "skill://forms", path: "a" } }, as: query }
  - { await: query, returns: *safe, rule: skills/verifies-digest }
  - offer: { results: { resources/read: { contents: [{ uri: *uri, blob: "SG\nk=" }] } } }
  - { do: { read_skill: { directory: "skill://forms", path: "a" } }, as: wrapped-blob }
  - { await: wrapped-blob, returns: *safe, rule: skills/verifies-digest }
  - offer: { results: { resources/read: { contents: [{ uri: *uri, blob: SGk }] } } }
  - { do: { read_skill: { directory: "skill://forms", path: "a" } }, as: unpadded-blob }
  - { await: unpadded-blob, returns: *safe, rule: skills/verifies-digest }
  - offer: { results: { resources/read: { contents: [{ uri: *uri, blob: "SG*k=" }] } } }
  - { do: { read_skill: { directory: "skill://forms", path: "a" } }, as: sign-in-blob }
  - { await: sign-in-blob, returns: *safe, rule: skills/verifies-digest }
  - offer: { results: { resources/read: { contents: [{ uri: *uri, text: Hi, blob: SG8= }] } } }
  - { do: { read_skill: { directory: "skill://forms", path: "a" } }, as: text-and-blob }
  - { await: text-and-blob, returns: *safe, rule: skills/verifies-digest }
  - offer: { results: { resources/read: { contents: [{ uri: *uri, blob: SG8= }] } } }
  - { do: { read_skill: { directory: "skill://forms", path: "a" } }, as: other-blob }
  - { await: other-blob, returns: *safe, rule: skills/verifies-digest }
  - offer: { results: { resources/read: { contents: [{ uri: *uri, text: "Hi\n" }] } } }
  - { do: { read_skill: { directory: "skill://forms", path: "a" } }, as: longer }
  - { await: longer, returns: *safe, rule: skills/verifies-size }
  - offer: { results: { resources/read: { contents: [{ uri: *uri, text: H }] } } }
  - { do: { read_skill: { directory: "skill://forms", path: "a" } }, as: shorter }
  - { await: shorter, returns: *safe, rule: skills/verifies-size }
