title: A workload whose JWT is refused tries nothing else
since: 2
revisions: 2025-11-25..
transports: [http]
official: { scenario: auth/wif-jwt-bearer }
auth:
  client: [workload]
  token: { error: invalid_grant }
steps:
  - reach: token
