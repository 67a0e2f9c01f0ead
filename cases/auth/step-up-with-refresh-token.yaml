title: A refresh token does not keep the client from stepping up
since: 2
revisions: 2025-11-25..
transports: [http]
auth:
  challenge: 'Bearer resource_metadata="{metadata}", scope="files:read"'
  callScope: files:write
steps:
  - reach: refused-call
