title: The Bearer challenge is found after a Basic one
since: 3
revisions: 2025-06-18..
transports: [http]
after: [named-metadata]
auth:
  # Only a client that has read the challenge finds the metadata.
  resourceMetadataAt: /about/this-server.json
  challenge: 'Basic realm="staff", Bearer resource_metadata="{metadata}", scope="files:read"'
steps:
  - reach: result
    rule: auth/finds-bearer-among-challenges
