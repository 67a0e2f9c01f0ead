title: A skill of 512 files and 16 MiB is loaded
since: 3
revisions: 2026-07-28..
client: { extensions: [skills] }
server:
  skills:
    - directory: skill://pdf-processing
      files:
        - { $many: 510, of: { path: "parts/{n}.txt", size: 32768 } }
        # With the 90 bytes of SKILL.md, this makes 16 MiB.
        - { path: rest.txt, size: 65446 }
steps:
  - do: { read_skill: { directory: "skill://pdf-processing" } }
    as: loading
  - await: loading
    returns: { ok: { text: { $contains: Follow these steps. } } }
    within: 60s
    rule: skills/takes-largest-skill
  - do: { read_skill: { directory: "skill://pdf-processing", path: parts/510.txt } }
    as: reading
  - await: reading
    returns: { ok: { text: { $contains: aaaa } } }
    rule: skills/takes-largest-skill
