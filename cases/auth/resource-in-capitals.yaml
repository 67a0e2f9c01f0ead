title: A resource identifier with a scheme in capitals is accepted
since: 3
revisions: 2025-06-18..
transports: [http]
breaks: The metadata's resource is not identical to the URL that was called
auth:
  resourceMetadata: { resource: "HTTP://{host}/mcp" }
steps:
  - reach: resource-metadata
