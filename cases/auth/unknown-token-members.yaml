title: Unknown members of a token response have no effect
since: 2
revisions: 2025-11-25..
transports: [http]
auth:
  token: { x_example: { nested: [1, true] } }
steps:
  - reach: result
    rule: auth/ignores-unknown-token-members
