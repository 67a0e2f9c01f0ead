title: A server that has not declared Skills is not asked for one
since: 3
revisions: 2026-07-28..
client: { extensions: [skills] }
steps:
  - do: { read_skill: { directory: "skill://pdf-processing" } }
    as: loading
  - await: loading
