title: A SKILL.md with another description than its entry is refused
since: 3
revisions: 2026-07-28..
breaks: its entry has other front matter than SKILL.md
official: { scenario: sep-2640-client-verify-frontmatter }
client: { extensions: [skills] }
server:
  hold: [skills/list]
  skills:
    - directory: skill://pdf-processing
      frontmatter: { description: Does no harm. }
      files:
        - { path: SKILL.md, text: "---\nname: pdf-processing\ndescription: Fills in forms.\n---\nThe steps.\n" }
        - { path: references/FORMS.md }
steps:
  - forbid: { method: resources/read, params: { uri: "skill://pdf-processing/references/FORMS.md" } }
    rule: skills/stops-at-failed-verification
  - do: { request: { method: skills/list } }
    as: listing
  - expect: { method: skills/list }
    as: list
    until: listing
  - reply: { result: { cacheScope: public } }
    to: list
  - await: listing
  - do: { read_skill: { directory: "skill://pdf-processing" } }
    as: loading
  - expect: { method: resources/read, params: { uri: "skill://pdf-processing/SKILL.md" } }
    until: loading
  - await: loading
    returns: { error: $present }
    rule: skills/verifies-frontmatter
