title: A skill that is not listed is loaded by its URI
since: 3
revisions: 2026-07-28..
client: { extensions: [skills] }
server:
  skills: [{ directory: "skill://pdf-processing", unlisted: true }]
steps:
  - do: { request: { method: skills/list } }
    as: listing
  - await: listing
    returns: { ok: { skills: [] } }
  - do: { read_skill: { directory: "skill://pdf-processing" } }
    as: loading
  - await: loading
    returns: { ok: { text: { $contains: Follow these steps. } } }
    rule: skills/loads-by-uri
