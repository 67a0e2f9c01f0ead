title: The token's type is understood in any case
since: 3
revisions: 2025-03-26..
transports: [http]
auth:
  token: { token_type: bEARER }
steps:
  - reach: result
    rule: auth/token-type-any-case
