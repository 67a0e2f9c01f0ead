title: Listing ends when pages repeat their items or their cursor
since: 3
revisions: 2026-07-28..
transports: http
breaks: it gives the same cursor for ever
client: { extensions: [skills], errors: true }
server:
  pages: [{ items: 1, next: second }]
  skills:
    - { directory: "skill://forms", files: [{ path: a }] }
steps:
  - offer:
      results:
        skills/list:
          skills: [{ uri: "skill://a/SKILL.md", frontmatter: { name: a, description: b }, resources: dynamic }]
        resources/directory/read: { resources: [{ uri: "skill://forms/a", name: a }] }
  - { do: { request: { method: skills/list } }, as: same-skill }
  - await: same-skill
    returns: &ends { $either: [{ ok: $present }, { error: $present }] }
    rule: jsonrpc/invalid-message-hangs-nothing
  - { do: { request: { method: resources/directory/read, params: { uri: "skill://forms" } } }, as: same-child }
  - { await: same-child, returns: *ends, rule: jsonrpc/invalid-message-hangs-nothing }
  - offer:
      results:
        skills/list: { skills: [], nextCursor: second }
        resources/directory/read: { resources: [], nextCursor: second }
  - { do: { request: { method: skills/list } }, as: same-cursor }
  - { await: same-cursor, returns: *ends, rule: jsonrpc/invalid-message-hangs-nothing }
  - { do: { request: { method: skills/list, params: { cursor: second } } }, as: given-cursor }
  - { await: given-cursor, returns: *ends, rule: jsonrpc/invalid-message-hangs-nothing }
  - do: { request: { method: resources/directory/read, params: { uri: "skill://forms" } } }
    as: same-cursor-in-directory
  - { await: same-cursor-in-directory, returns: *ends, rule: jsonrpc/invalid-message-hangs-nothing }
