title: A client that acts for itself replaces a token that has run out
since: 2
revisions: 2025-11-25..
transports: [http]
official: { scenario: auth/client-credentials-basic }
# A client may have this grant and no code flow.
despite: [auth]
auth:
  client: [clientCredentials]
  expiresAfter: [0]
steps:
  - reach: result
    rule: auth-ext/credentials-token-renewed
