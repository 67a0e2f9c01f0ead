title: A SKILL.md with a field that its entry leaves out is refused
since: 3
revisions: 2026-07-28..
breaks: its entry leaves out the allowed-tools of SKILL.md
client: { extensions: [skills] }
server:
  skills:
    - directory: skill://pdf-processing
      frontmatter: { description: Fills in forms. }
      files:
        - { path: SKILL.md, text: "---\nname: pdf-processing\ndescription: Fills in forms.\nallowed-tools: Bash\n---\nThe steps.\n" }
steps:
  - do: { read_skill: { directory: "skill://pdf-processing" } }
    as: loading
  - await: loading
    returns: { error: $present }
    rule: skills/verifies-frontmatter
