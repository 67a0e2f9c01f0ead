title: A code whose iss only begins with the issuer is not redeemed
since: 3
revisions: 2026-07-28..
transports: [http]
breaks: The callback is from another issuer
auth:
  callback: { iss: "{issuer}/other" }
steps:
  - reach: authorization
