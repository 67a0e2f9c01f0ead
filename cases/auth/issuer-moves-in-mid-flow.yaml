title: The code goes to the issuer that gave it, although the metadata has changed
since: 2
revisions: 2025-11-25..
transports: [http]
auth:
  moves: in-mid-flow
steps:
  - reach: authorization
