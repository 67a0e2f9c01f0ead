title: The well-known segments go between an issuer's host and its path
since: 2
revisions: 2025-06-18..
transports: [http]
auth:
  issuerPath: /tenant
steps:
  - reach: result
    rule: auth/discovery-order-with-path
