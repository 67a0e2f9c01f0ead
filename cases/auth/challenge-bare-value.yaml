title: A challenge's value need not be quoted
since: 2
revisions: 2025-11-25..
transports: [http]
auth:
  challenge: 'Bearer scope=files.read, resource_metadata="{metadata}"'
steps:
  - reach: result
    rule: auth/parses-challenge
