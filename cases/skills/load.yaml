title: Loading a skill reads its SKILL.md and no other file
since: 3
revisions: 2026-07-28..
client: { extensions: [skills] }
server:
  skills:
    - directory: skill://pdf-processing
      files: [{ path: references/FORMS.md, text: Fill in each form. }]
steps:
  - forbid: { method: resources/read, params: { uri: "skill://pdf-processing/references/FORMS.md" } }
    rule: skills/no-prefetch
  - do: { read_skill: { directory: "skill://pdf-processing" } }
    as: loading
  - await: loading
    returns: { ok: { text: { $contains: Follow these steps. } } }
    rule: skills/reads-valid-files
