title: An authorization server with only an OpenID configuration is found
since: 2
revisions: 2025-11-25..
transports: [http]
auth:
  serverMetadataAt: /.well-known/openid-configuration
steps:
  - reach: result
    rule: auth/supports-oidc-discovery
