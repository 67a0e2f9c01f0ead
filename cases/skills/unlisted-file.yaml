title: A file that the entry leaves out is not read, although the server has it
since: 3
revisions: 2026-07-28..
breaks: its entry leaves out one of the skill's files
client: { extensions: [skills] }
server:
  skills:
    - directory: skill://pdf-processing
      frontmatter: { description: "Fills in forms as skill://pdf-processing/references/FORMS.md says." }
      files: [{ path: references/FORMS.md, unlisted: true }]
steps:
  - forbid: { method: resources/read, params: { uri: "skill://pdf-processing/references/FORMS.md" } }
    rule: skills/reads-only-listed-files
  - do: { read_skill: { directory: "skill://pdf-processing" } }
    as: loading
  - await: loading
    returns: { ok: { text: { $contains: Follow these steps. } } }
  - do: { read_skill: { directory: "skill://pdf-processing", path: references/FORMS.md } }
    as: reading
  - await: reading
    returns: { error: $present }
    rule: skills/reads-only-listed-files
