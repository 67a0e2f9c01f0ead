title: A workload whose JWT is refused tries nothing else
since: 2
revisions: 2025-11-25..
transports: [http]
official: { scenario: auth/wif-jwt-bearer }
# A client may have this grant and no code flow.
despite: [auth]
auth:
  client: [workload]
  token: { error: invalid_grant }
steps:
  - reach: token
