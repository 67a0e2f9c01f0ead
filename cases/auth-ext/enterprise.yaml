title: The client trades the user's ID token for a grant, and that for a token
since: 2
revisions: 2025-11-25..
transports: [http]
official: { scenario: auth/enterprise-managed-authorization }
# A client may have this grant and no code flow.
despite: [auth]
auth:
  client: [enterprise]
steps:
  - reach: result
    rule: auth-ext/grant-is-presented
