title: An authorization server with only an OpenID configuration is found
since: 2
revisions: 2025-11-25..
transports: [http]
official: { scenario: auth/metadata-var1 }
auth:
  serverMetadataAt: /.well-known/openid-configuration
steps:
  - reach: result
    rule: auth/supports-oidc-discovery
