title: Unknown parameters of the callback have no effect
since: 2
revisions: 2025-11-25..
transports: [http]
auth:
  callback: { x_example: anything, session_state: abc }
steps:
  - reach: result
    rule: auth/ignores-unknown-callback-parameters
