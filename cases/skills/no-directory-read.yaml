title: A skill is used without directory reads where the server has not declared them
since: 3
revisions: 2026-07-28..
client: { extensions: [skills] }
server:
  capabilities: { tools: {}, resources: {}, extensions: { io.modelcontextprotocol/skills: {} } }
  skills:
    - directory: skill://pdf-processing
      files: [{ path: references/FORMS.md, text: Fill in each form. }]
steps:
  - do: { read_skill: { directory: "skill://pdf-processing" } }
    as: loading
  - await: loading
    returns: { ok: { text: { $contains: Follow these steps. } } }
    rule: skills/reads-valid-files
  - do: { read_skill: { directory: "skill://pdf-processing", path: references/FORMS.md } }
    as: reading
  - await: reading
    returns: { ok: { text: Fill in each form. } }
    rule: skills/reads-valid-files
