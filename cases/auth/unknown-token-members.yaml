title: Unknown members of a token response have no effect
since: 3
revisions: 2025-03-26..
transports: [http]
auth:
  token: { x_example: { nested: [1, true] } }
steps:
  - reach: result
    rule: auth/ignores-unknown-token-members
