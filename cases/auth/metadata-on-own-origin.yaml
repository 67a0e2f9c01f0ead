title: The MCP server is its own authorization server, with metadata at its root
since: 2
revisions: 2025-03-26
transports: [http]
official: { scenario: auth/2025-03-26-oauth-metadata-backcompat }
auth: {}
steps:
  - reach: result
    rule: auth/metadata-at-origin-root
