title: Metadata that gives another issuer is not used
since: 3
revisions: 2025-03-26..
transports: [http]
breaks: The metadata's issuer is not the one that it is published for
official: { scenario: auth/metadata-issuer-mismatch }
auth:
  serverMetadata: { issuer: https://elsewhere.example, authorization_response_iss_parameter_supported: $absent }
steps:
  - reach: server-metadata
