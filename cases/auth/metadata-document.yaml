title: The client uses its metadata URL where the server takes one
since: 2
revisions: 2025-11-25..
transports: [http]
official: { scenario: auth/basic-cimd }
auth:
  client: [metadataUrl]
  serverMetadata: { client_id_metadata_document_supported: true }
steps:
  - forbid: { oauth: registration }
    rule: auth/supports-metadata-documents
  - reach: result
