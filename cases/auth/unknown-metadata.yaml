title: Unknown members of metadata have no effect
since: 2
revisions: 2025-11-25..
transports: [http]
auth:
  resourceMetadata: { x_example: { nested: [1, true] } }
steps:
  - reach: result
    rule: auth/ignores-unknown-metadata
