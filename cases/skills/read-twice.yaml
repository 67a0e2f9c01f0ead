title: A file whose digest is the same need not be read again
since: 3
revisions: 2026-07-28..
client: { extensions: [skills] }
server:
  skills: [{ directory: "skill://pdf-processing" }]
steps:
  - do: { read_skill: { directory: "skill://pdf-processing" } }
    as: first
  - await: first
    returns: { ok: { text: { $contains: Follow these steps. } } }
  - forbid: { method: resources/read }
    rule: skills/caches-files
  - do: { read_skill: { directory: "skill://pdf-processing" } }
    as: second
  - await: second
    returns: { ok: { text: { $contains: Follow these steps. } } }
    rule: skills/reads-valid-files
