title: A code without the promised iss is not redeemed
since: 2
revisions: 2026-07-28
transports: [http]
breaks: The callback lacks the promised iss
official: { scenario: auth/iss-supported-missing }
auth:
  callback: { iss: $absent }
steps:
  - reach: authorization
