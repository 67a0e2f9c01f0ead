title: Metadata whose issuer has another port is not used
since: 3
revisions: 2025-06-18..
transports: [http]
breaks: The metadata's issuer is not the one that it is published for
auth:
  serverMetadata: { issuer: "{other}", authorization_response_iss_parameter_supported: $absent }
steps:
  - reach: server-metadata
