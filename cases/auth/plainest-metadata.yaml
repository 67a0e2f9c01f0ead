title: The server's metadata needs none of its optional members
since: 3
revisions: 2025-03-26..
transports: [http]
auth:
  serverMetadata:
    grant_types_supported: $absent
    token_endpoint_auth_methods_supported: $absent
    authorization_response_iss_parameter_supported: $absent
steps:
  - reach: result
    rule: auth/optional-members
