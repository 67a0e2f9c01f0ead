title: Listing skills reads none of their files
since: 3
revisions: 2026-07-28..
probe: skills
official: { scenario: sep-2640-client-no-prefetch }
client: { extensions: [skills] }
server:
  skills:
    - directory: skill://pdf-processing
      files: [{ path: references/FORMS.md, text: Fill in each form. }]
steps:
  - forbid: { method: resources/read }
    rule: skills/no-prefetch
  - do: { request: { method: skills/list } }
    as: listing
  - expect: { method: skills/list }
    until: listing
  - await: listing
    returns: { ok: { skills: [{ uri: "skill://pdf-processing/SKILL.md" }] } }
    rule: skills/entries-reach-application
  - pause: 50ms
