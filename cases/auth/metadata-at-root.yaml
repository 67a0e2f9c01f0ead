title: Resource metadata is found at the root, after the address with the path
since: 2
revisions: 2025-11-25..
transports: [http]
official: { scenario: auth/metadata-var2 }
auth:
  challenge: 'Bearer realm="mcp"'
  resourceMetadataAt: /.well-known/oauth-protected-resource
  resourceMetadata: { resource: "http://{host}" }
  issuerPath: /tenant
steps:
  - reach: result
    rule: auth/well-known-fallback
