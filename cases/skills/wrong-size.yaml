title: A SKILL.md of the right digest and another size is refused
since: 3
revisions: 2026-07-28..
breaks: its entry gives SKILL.md another size than it has
official: { scenario: sep-2640-client-verify-size }
client: { extensions: [skills] }
server:
  hold: [skills/list]
  skills:
    - directory: skill://pdf-processing
      files:
        - { path: SKILL.md, entry: { size: 10 } }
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
    rule: skills/verifies-size
