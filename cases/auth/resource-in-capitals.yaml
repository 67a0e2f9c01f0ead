title: A resource identifier with a scheme in capitals is accepted
since: 2
revisions: 2025-11-25..
transports: [http]
auth:
  resourceMetadata: { resource: "HTTP://{host}/mcp" }
steps:
  - reach: result
    rule: auth/resource-any-case
