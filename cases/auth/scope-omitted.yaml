title: Where no scope is named, the client asks for none
since: 2
revisions: 2025-11-25..
transports: [http]
official: { scenario: auth/scope-omitted-when-undefined }
auth:
  serverMetadata: { scopes_supported: [admin] }
steps:
  - reach: result
