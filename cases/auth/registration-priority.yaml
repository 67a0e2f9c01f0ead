title: Pre-registered credentials come before a metadata URL and registering
since: 2
revisions: 2025-11-25..
transports: [http]
auth:
  client: [client, metadataUrl]
  serverMetadata: { client_id_metadata_document_supported: true }
steps:
  - reach: result
  - expect: { oauth: authorization, clientId: proctor-registered-client }
    within: 1ms
    rule: auth/registration-priority
