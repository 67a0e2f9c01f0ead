title: A client that acts for itself gets a token with its secret
since: 2
revisions: 2025-11-25..
transports: [http]
official: { scenario: auth/client-credentials-basic }
# A client may have this grant and no code flow.
despite: [auth]
auth:
  client: [clientCredentials]
steps:
  - reach: result
    rule: auth-ext/credentials-grant
