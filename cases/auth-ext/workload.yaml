title: A workload gets a token with its platform's JWT
since: 2
revisions: 2025-11-25..
transports: [http]
official: { scenario: auth/wif-jwt-bearer }
auth:
  client: [workload]
steps:
  - reach: result
    rule: auth-ext/workload-grant
