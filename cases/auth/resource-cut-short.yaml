title: Metadata for a resource that is only the beginning of the endpoint's name is not used
since: 3
revisions: 2025-06-18..
transports: [http]
breaks: The resource metadata is another server's
auth:
  resourceMetadata: { resource: "http://{host}/mc" }
steps:
  - reach: resource-metadata
