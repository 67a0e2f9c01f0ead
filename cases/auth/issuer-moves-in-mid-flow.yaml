title: The code goes to the issuer that gave it, although the metadata has changed
since: 3
revisions: 2025-06-18..
transports: [http]
auth:
  moves: in-mid-flow
steps:
  - reach: authorization
