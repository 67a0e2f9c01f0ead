title: Skills and directories are read page by page, with each cursor as it was given
since: 3
revisions: 2026-07-28..
transports: http
client: { extensions: [skills], errors: true }
server:
  pages: [{ items: 1, next: second }, { items: 0, next: "" }]
  skills:
    - { directory: "skill://forms", files: [{ path: a }, { path: b/c }] }
    - { directory: "skill://b" }
    - { directory: "skill://c" }
steps:
  - { do: { request: { method: resources/directory/read, params: { uri: "skill://forms" } } }, as: directory }
  - { expect: { method: resources/directory/read, params: { uri: "skill://forms", cursor: $absent } }, until: directory }
  - { await: directory, returns: &given { ok: $present }, rule: pagination/paged-and-unpaged }
  - { do: { request: { method: skills/list } }, as: skills }
  - { expect: { method: skills/list, params: { cursor: $absent } }, until: skills }
  - { await: skills, returns: *given, rule: pagination/paged-and-unpaged }
  - { do: { request: { method: skills/list, params: { cursor: second } } }, as: from-second }
  - { expect: { method: skills/list, params: { cursor: second } }, until: from-second }
  - { await: from-second, returns: *given, rule: pagination/paged-and-unpaged }
  - { do: { request: { method: skills/list, params: { cursor: "" } } }, as: from-last }
  - { expect: { method: skills/list, params: { cursor: "" } }, until: from-last }
  - { await: from-last, returns: *given, rule: pagination/paged-and-unpaged }
  - { do: { request: { method: skills/list, params: { cursor: lost } } }, as: unknown-cursor }
  - { await: unknown-cursor, returns: { error: { code: -32602 } }, rule: jsonrpc/error-code-and-data-reach-application }
