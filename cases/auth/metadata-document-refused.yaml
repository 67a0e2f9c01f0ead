title: Calls end when a client with a Client ID Metadata Document is refused
since: 3
revisions: 2026-07-28
transports: [http]
client: { errors: true }
auth:
  guardsOnlyCalls: true
  client: [metadataUrl]
  serverMetadata: { client_id_metadata_document_supported: true }
  phases:
    - token: { error: invalid_client }
    - serverMetadata: { authorization_response_iss_parameter_supported: false, registration_endpoint: $absent }
    - {}
    - {}
    - refresh: { error: invalid_client }
steps:
  - reach: refused-call
  - disrupt: expire-tokens
  - reach: refused-call
  - disrupt: expire-tokens
  - reach: refused-call
  - disrupt: expire-tokens
  - reach: refused-call
  - disrupt: expire-tokens
  - reach: refused-call
