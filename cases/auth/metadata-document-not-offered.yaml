title: The client registers where the server takes no metadata URL
since: 2
revisions: 2025-11-25..
transports: [http]
auth:
  client: [metadataUrl]
steps:
  - reach: result
