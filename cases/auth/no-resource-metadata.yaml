title: A client that logs in without resource metadata still sends resource
since: 3
revisions: 2025-06-18..
transports: [http]
breaks: The server has no resource metadata
auth:
  resourceMetadataAt: nowhere
steps:
  - reach: resource-metadata
