title: A skill that has changed is read again, although its file was still fresh
since: 3
revisions: 2026-07-28..
client: { extensions: [skills] }
server:
  skills: [{ directory: "skill://pdf-processing", frontmatter: { description: Before. } }]
  results: { resources/read: { ttlMs: 600000 } }
steps:
  - do: { read_skill: { directory: "skill://pdf-processing" } }
    as: first
  - await: first
    returns: { ok: { text: { $contains: Before. } } }
  - offer: { skills: [{ directory: "skill://pdf-processing", frontmatter: { description: After. } }] }
  - do: { read_skill: { directory: "skill://pdf-processing" } }
    as: second
  - await: second
    returns: { ok: { text: { $contains: After. } } }
    rule: skills/reads-changed-file-again
