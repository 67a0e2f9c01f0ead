title: A wrong iss is refused even where none was promised
since: 2
revisions: 2026-07-28
transports: [http]
breaks: The callback is from another issuer
official: { scenario: auth/iss-unexpected }
auth:
  serverMetadata: { authorization_response_iss_parameter_supported: $absent }
  callback: { iss: https://elsewhere.example }
steps:
  - reach: authorization
