title: An iss with a further slash is a mismatch
since: 2
revisions: 2026-07-28
transports: [http]
breaks: The callback's iss is spelt differently
official: { scenario: auth/iss-normalized }
auth:
  callback: { iss: "{issuer}/" }
steps:
  - reach: authorization
