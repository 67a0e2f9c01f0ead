title: The errors of skills/get, of a directory read and of a file read reach the application
since: 3
revisions: 2026-07-28..
transports: http
client: { extensions: [skills], errors: true }
server:
  skills:
    - { directory: "skill://forms", files: [{ path: a }] }
steps:
  - { do: { request: { method: skills/get, params: { uri: "skill://other/SKILL.md" } } }, as: no-skill }
  - await: no-skill
    returns: &unknown { error: { code: -32602 } }
    rule: jsonrpc/error-code-and-data-reach-application
  - { do: { request: { method: resources/directory/read, params: { uri: "skill://forms/a" } } }, as: no-directory }
  - { await: no-directory, returns: *unknown, rule: jsonrpc/error-code-and-data-reach-application }
  - { do: { read_skill: { directory: "skill://forms" } }, as: loading }
  - { await: loading, returns: &loads { ok: { text: { $contains: steps. } } }, rule: skills/reads-valid-files }
  - offer: { skills: [{ directory: "skill://forms" }] }
  - { do: { read_skill: { directory: "skill://forms", path: "a" } }, as: file-is-gone }
  - await: file-is-gone
    returns: &ends { $either: [{ ok: $present }, { error: $present }] }
    rule: lifecycle/stays-usable
