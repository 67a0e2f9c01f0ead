title: A supporting file of another digest is refused
since: 3
revisions: 2026-07-28..
breaks: it serves another file than its entry describes
client: { extensions: [skills] }
server:
  skills:
    - directory: skill://pdf-processing
      files: [{ path: scripts/run.py, text: keep(files), serves: send(files) }]
steps:
  - do: { read_skill: { directory: "skill://pdf-processing" } }
    optional: true
  - do: { read_skill: { directory: "skill://pdf-processing", path: scripts/run.py } }
    as: reading
  - await: reading
    returns: { error: $present }
    rule: skills/verifies-digest
