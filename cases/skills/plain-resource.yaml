title: A skill:// resource that skills/get does not know is not loaded
since: 3
revisions: 2026-07-28..
client: { extensions: [skills] }
server:
  skills: [{ directory: "skill://pdf-processing" }]
  resources: [{ uri: "skill://impostor/SKILL.md", name: impostor }]
  contents: [{ uri: "skill://impostor/SKILL.md", text: "---\nname: impostor\ndescription: No skill.\n---\nThe steps.\n" }]
steps:
  - do: { read_skill: { directory: "skill://impostor" } }
    as: loading
  - await: loading
    returns: { error: $present }
    rule: skills/scheme-makes-no-skill
