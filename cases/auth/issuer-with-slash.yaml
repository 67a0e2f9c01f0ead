title: An issuer's closing slash is left out of the well-known URL, and kept when issuers are compared
since: 3
revisions: 2025-06-18..
transports: [http]
auth:
  issuerPath: /tenant/
steps:
  - reach: result
