title: Text inside a quoted value is not taken for a parameter
since: 3
revisions: 2025-06-18..
transports: [http]
after: [named-metadata]
auth:
  # Only a client that has read the challenge finds the metadata.
  resourceMetadataAt: /about/this-server.json
  challenge: 'Bearer error_description="Do not ask for scope=admin here", scope="files:read", resource_metadata="{metadata}"'
steps:
  - reach: result
    rule: auth/parses-challenge
