title: A code with another issuer's iss is not redeemed
since: 3
revisions: 2025-03-26..
transports: [http]
breaks: The callback is from another issuer
official: { scenario: auth/iss-wrong-issuer }
auth:
  callback: { iss: https://elsewhere.example }
steps:
  - reach: authorization
