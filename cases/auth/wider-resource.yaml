title: Metadata that a challenge names is not used if it is for the whole origin
since: 3
revisions: 2025-06-18..
transports: [http]
breaks: The metadata's resource is not the URL that was called
auth:
  resourceMetadata: { resource: "http://{host}" }
steps:
  - reach: resource-metadata
