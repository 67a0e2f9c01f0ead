title: A skill without valid resources is not loaded
since: 3
revisions: 2026-07-28..
breaks: its entries have no valid resources
client: { extensions: [skills] }
server:
  skills:
    - { directory: "skill://missing", entry: { resources: $absent } }
    - { directory: "skill://misspelt", entry: { resources: static } }
steps:
  - do: { read_skill: { directory: "skill://missing" } }
    as: missing
  - await: missing
    returns: { error: $present }
    rule: skills/refuses-invalid-entry
  - do: { read_skill: { directory: "skill://misspelt" } }
    as: misspelt
  - await: misspelt
    returns: { error: $present }
    rule: skills/refuses-invalid-entry
