title: Files of any kind are verified by their bytes, and reach the application unchanged
since: 3
revisions: 2026-07-28..
client: { extensions: [skills] }
server:
  skills:
    - directory: skill://pdf-processing
      files:
        - { path: notes/windows.txt, text: "naïve 世界\r\n" }
        - { path: logo.png, blob: iVBORw0KGgoA/w== }
        - { path: empty.txt, text: "" }
steps:
  - do: { read_skill: { directory: "skill://pdf-processing" } }
    as: loading
  - await: loading
    returns: { ok: $present }
    rule: skills/reads-valid-files
  - do: { read_skill: { directory: "skill://pdf-processing", path: notes/windows.txt } }
    as: windows
  - await: windows
    returns: { ok: { text: "naïve 世界\r\n" } }
    rule: skills/reads-valid-files
  - do: { read_skill: { directory: "skill://pdf-processing", path: logo.png } }
    as: binary
  - await: binary
    returns: { ok: { blob: iVBORw0KGgoA/w== } }
    rule: skills/reads-valid-files
  - do: { read_skill: { directory: "skill://pdf-processing", path: empty.txt } }
    as: empty
  - await: empty
    returns: { ok: { text: "" } }
    rule: skills/reads-valid-files
