title: The MCP server is its own authorization server, with metadata at its root
since: 2
revisions: 2025-03-26
transports: [http]
auth: {}
steps:
  - reach: result
    rule: auth/metadata-at-origin-root
