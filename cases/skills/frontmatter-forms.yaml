title: Front matter is compared as YAML, however its author has written it
since: 3
revisions: 2026-07-28..
client: { extensions: [skills] }
server:
  skills:
    - directory: skill://pdf-processing
      frontmatter: { description: "Fills in forms: all of them.", metadata: { version: "1.10" } }
      files:
        - path: SKILL.md
          text: |
            ---
            # In another order than the entry has.
            metadata:
              version: '1.10'
            description: >-
              Fills in forms:
              all of them.
            name: pdf-processing
            ---
            The steps.

            ---
            name: not front matter
steps:
  - do: { read_skill: { directory: "skill://pdf-processing" } }
    as: loading
  - await: loading
    returns: { ok: { text: { $contains: The steps. } } }
    rule: skills/reads-valid-files
