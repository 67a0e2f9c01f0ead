title: Text inside a quoted value is not taken for a parameter
since: 2
revisions: 2025-11-25..
transports: [http]
auth:
  challenge: 'Bearer error_description="Do not ask for scope=admin here", scope="files:read", resource_metadata="{metadata}"'
steps:
  - reach: result
    rule: auth/parses-challenge
