title: The client registers itself
since: 2
revisions: 2025-03-26..2025-06-18
transports: [http]
auth: {}
steps:
  - reach: authorization
  - expect: { oauth: registration }
    within: 1ms
    rule: auth/supports-dynamic-registration
