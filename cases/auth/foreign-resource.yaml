title: Resource metadata for another server leads to no authorization
since: 2
revisions: 2025-06-18..
transports: [http]
breaks: The resource metadata is another server's
official: { scenario: auth/resource-mismatch }
auth:
  resourceMetadata: { resource: https://elsewhere.example/mcp }
steps:
  - reach: resource-metadata
