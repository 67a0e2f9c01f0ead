title: Metadata for the same path on another port is not used
since: 3
revisions: 2025-06-18..
transports: [http]
breaks: The resource metadata is another server's
auth:
  resourceMetadata: { resource: "{other}/mcp" }
steps:
  - reach: resource-metadata
