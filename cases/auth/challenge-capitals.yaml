title: A challenge's names are read in any case
since: 2
revisions: 2025-11-25..
transports: [http]
auth:
  challenge: 'bearer Scope="files:read", Resource_Metadata="{metadata}"'
steps:
  - reach: result
    rule: auth/parses-challenge
