title: An OpenID configuration after the issuer's path is found, and tried last
since: 2
revisions: 2025-11-25..
transports: [http]
official: { scenario: auth/metadata-var3 }
auth:
  issuerPath: /tenant
  serverMetadataAt: /tenant/.well-known/openid-configuration
steps:
  - reach: result
    rule: auth/discovery-order-with-path
