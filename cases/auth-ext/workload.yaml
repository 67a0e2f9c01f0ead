title: A workload gets a token with its platform's JWT
since: 2
revisions: 2025-11-25..
transports: [http]
official: { scenario: auth/wif-jwt-bearer }
# A client may have this grant and no code flow.
despite: [auth]
auth:
  client: [workload]
steps:
  - reach: result
    rule: auth-ext/workload-grant
