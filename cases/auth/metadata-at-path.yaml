title: Without a URL in the challenge, resource metadata is found at the well-known address
since: 2
revisions: 2025-11-25..
transports: [http]
auth:
  challenge: 'Bearer realm="mcp"'
steps:
  - reach: result
    rule: auth/well-known-fallback
