title: Metadata for a resource whose name only begins with the endpoint's is not used
since: 3
revisions: 2025-06-18..
transports: [http]
breaks: The resource metadata is another server's
auth:
  resourceMetadata: { resource: "{resource}-admin" }
steps:
  - reach: resource-metadata
