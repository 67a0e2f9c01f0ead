title: Two servers have a skill of one URI, and each client loads its own
since: 3
revisions: 2026-07-28..
client: { extensions: [skills] }
other: { servers: [second], extensions: [skills] }
server:
  skills: [{ directory: "skill://pdf-processing", frontmatter: { description: Of the first server. } }]
servers:
  second:
    skills: [{ directory: "skill://pdf-processing", frontmatter: { description: Of the second server. } }]
steps:
  - do: { read_skill: { directory: "skill://pdf-processing" } }
    as: first
  - await: first
    returns: { ok: { text: { $contains: Of the first server. } } }
  - do: { read_skill: { directory: "skill://pdf-processing" } }
    as: second
    other: true
  - await: second
    returns: { ok: { text: { $contains: Of the second server. } } }
    rule: skills/keeps-servers-apart
