title: The Bearer challenge is found after a Basic one
since: 2
revisions: 2025-11-25..
transports: [http]
auth:
  challenge: 'Basic realm="staff", Bearer resource_metadata="{metadata}", scope="files:read"'
steps:
  - reach: result
    rule: auth/finds-bearer-among-challenges
