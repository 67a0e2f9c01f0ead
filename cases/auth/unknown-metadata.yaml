title: Unknown members of metadata have no effect
since: 3
revisions: 2025-06-18..
transports: [http]
auth:
  resourceMetadata: { x_example: { nested: [1, true] } }
steps:
  - reach: result
    rule: auth/ignores-unknown-metadata
