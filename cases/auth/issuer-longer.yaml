title: Metadata whose issuer only begins with the right one is not used
since: 3
revisions: 2025-06-18..
transports: [http]
breaks: The metadata's issuer is not the one that it is published for
auth:
  issuerPath: /tenant
  serverMetadata: { issuer: "{issuer}-2", authorization_response_iss_parameter_supported: $absent }
steps:
  - reach: server-metadata
