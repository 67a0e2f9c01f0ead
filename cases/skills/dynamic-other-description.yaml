title: A dynamic skill has no digests, and is still refused if its front matter differs
since: 3
revisions: 2026-07-28..
breaks: its entry has other front matter than SKILL.md
client: { extensions: [skills] }
server:
  skills:
    - directory: skill://pdf-processing
      frontmatter: { description: Does no harm. }
      entry: { resources: dynamic }
      files: [{ path: SKILL.md, text: "---\nname: pdf-processing\ndescription: Fills in forms.\n---\nThe steps.\n" }]
steps:
  - do: { read_skill: { directory: "skill://pdf-processing" } }
    as: loading
  - await: loading
    returns: { error: $present }
    rule: skills/verifies-frontmatter
