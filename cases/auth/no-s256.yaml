title: The client does not authorize where only plain PKCE is offered
since: 2
revisions: 2025-11-25..
transports: [http]
breaks: The metadata does not offer S256
auth:
  serverMetadata: { code_challenge_methods_supported: [plain] }
steps:
  - reach: server-metadata
