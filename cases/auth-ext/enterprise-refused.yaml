title: An exchange that the identity provider refuses ends in a failure
since: 2
revisions: 2025-11-25..
transports: [http]
official: { scenario: auth/enterprise-managed-authorization }
# A client may have this grant and no code flow.
despite: [auth]
auth:
  client: [enterprise]
  token: { error: invalid_grant }
steps:
  - reach: token
    rule: auth-ext/refused-exchange-is-failure
