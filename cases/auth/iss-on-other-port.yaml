title: A code whose iss has another port is not redeemed
since: 3
revisions: 2026-07-28..
transports: [http]
breaks: The callback is from another issuer
auth:
  callback: { iss: "{other}" }
steps:
  - reach: authorization
