title: The token's type is understood in any case
since: 2
revisions: 2025-11-25..
transports: [http]
auth:
  token: { token_type: bEARER }
steps:
  - reach: result
    rule: auth/token-type-any-case
