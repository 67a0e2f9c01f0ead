title: The client registers itself
since: 3
revisions: 2025-03-26..2025-06-18
transports: [http]
auth: {}
steps:
  - reach: server-metadata
  - expect: { oauth: registration }
    within: 1ms
    rule: auth/supports-dynamic-registration
