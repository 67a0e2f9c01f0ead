title: A directory read ends where the server has turned `directoryRead` off
since: 3
revisions: 2026-07-28..
transports: http
client: { extensions: [skills], errors: true }
server:
  capabilities: { tools: {}, resources: {}, extensions: { io.modelcontextprotocol/skills: { directoryRead: false } } }
  skills:
    - { directory: "skill://forms" }
steps:
  - { do: { request: { method: skills/list } }, as: listing }
  - await: listing
    returns: &ends { $either: [{ ok: $present }, { error: $present }] }
    rule: lifecycle/stays-usable
  - { do: { request: { method: skills/get, params: { uri: "skill://forms/SKILL.md" } } }, as: entry }
  - { await: entry, returns: *ends, rule: lifecycle/stays-usable }
  - { do: { request: { method: resources/directory/read, params: { uri: "skill://forms" } } }, as: directory }
  - { await: directory, returns: *ends, rule: lifecycle/stays-usable }
  - { do: { read_skill: { directory: "skill://forms" } }, as: loading }
  - { await: loading, returns: *ends, rule: lifecycle/stays-usable }
