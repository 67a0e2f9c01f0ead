title: The flow goes on when iss is the issuer
since: 2
revisions: 2026-07-28
transports: [http]
official: { scenario: auth/iss-supported }
auth: {}
steps:
  - reach: result
    rule: auth/iss-acceptable-proceeds
