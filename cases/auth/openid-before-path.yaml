title: An OpenID configuration before the issuer's path is found
since: 2
revisions: 2025-11-25..
transports: [http]
auth:
  issuerPath: /tenant
  serverMetadataAt: /.well-known/openid-configuration/tenant
steps:
  - reach: result
    rule: auth/discovery-order-with-path
