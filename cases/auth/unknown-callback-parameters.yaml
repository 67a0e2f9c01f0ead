title: Unknown parameters of the callback have no effect
since: 3
revisions: 2025-03-26..
transports: [http]
auth:
  callback: { x_example: anything, session_state: abc }
steps:
  - reach: result
    rule: auth/ignores-unknown-callback-parameters
