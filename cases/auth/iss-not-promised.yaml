title: The flow goes on without an iss that was not promised
since: 2
revisions: 2026-07-28
transports: [http]
official: { scenario: auth/iss-not-advertised }
auth:
  serverMetadata: { authorization_response_iss_parameter_supported: $absent }
steps:
  - reach: result
    rule: auth/iss-acceptable-proceeds
