title: An entry reaches the application with all its front matter and its files
since: 3
revisions: 2026-07-28..
client: { extensions: [skills] }
server:
  skills:
    - directory: skill://pdf-processing
      frontmatter: &frontmatter
        description: Fills in forms.
        license: MIT
        metadata: { version: "1.10", io.modelcontextprotocol/later: unknown }
        x-later-field: [1, true]
      files: [{ path: abc.txt, text: abc }]
    - { directory: "skill://reports/daily", entry: { resources: dynamic } }
steps:
  - do: { request: { method: skills/list } }
    as: listing
  - await: listing
    returns:
      ok:
        skills:
          - frontmatter: *frontmatter
            resources: [{ uri: "skill://pdf-processing/SKILL.md" }, { size: 3, digest: { $contains: "sha256:ba7816bf" } }]
          - resources: dynamic
    rule: skills/entries-reach-application
  - do: { request: { method: skills/get, params: { uri: "skill://pdf-processing/SKILL.md" } } }
    as: entry
  - await: entry
    returns: { ok: { skill: { frontmatter: *frontmatter } } }
    rule: skills/entries-reach-application
