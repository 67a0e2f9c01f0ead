title: A challenge's names are read in any case
since: 3
revisions: 2025-06-18..
transports: [http]
after: [named-metadata]
auth:
  # Only a client that has read the challenge finds the metadata.
  resourceMetadataAt: /about/this-server.json
  challenge: 'bearer Scope="files:read", Resource_Metadata="{metadata}"'
steps:
  - reach: result
    rule: auth/parses-challenge
