title: The client does not authorize where the metadata does not offer PKCE
since: 2
revisions: 2025-11-25..
transports: [http]
breaks: The metadata does not offer PKCE
auth:
  serverMetadata: { code_challenge_methods_supported: $absent }
steps:
  - reach: server-metadata
