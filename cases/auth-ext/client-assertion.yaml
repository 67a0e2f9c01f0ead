title: A client that acts for itself gets a token with a signed assertion
since: 2
revisions: 2025-11-25..
transports: [http]
official: { scenario: auth/client-credentials-jwt }
# A client may have this grant and no code flow.
despite: [auth]
auth:
  client: [privateKey]
steps:
  - reach: result
    rule: auth-ext/credentials-grant
