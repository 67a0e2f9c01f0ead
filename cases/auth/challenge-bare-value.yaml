title: A challenge's value need not be quoted
since: 3
revisions: 2025-06-18..
transports: [http]
after: [named-metadata]
auth:
  # Only a client that has read the challenge finds the metadata.
  resourceMetadataAt: /about/this-server.json
  challenge: 'Bearer scope=files.read, resource_metadata="{metadata}"'
steps:
  - reach: result
    rule: auth/parses-challenge
