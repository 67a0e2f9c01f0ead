title: A token works although it looks like a broken JWT
since: 3
revisions: 2025-03-26..
transports: [http]
auth:
  token: { access_token: "eyJhbGci.not.a-jwt_~+/==" }
steps:
  - reach: result
    rule: auth/token-is-opaque
