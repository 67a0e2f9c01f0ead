title: Proofs have the nonces that both servers ask for
since: 3
revisions: 2025-11-25..
transports: [http]
official: { scenario: auth/dpop-nonce }
auth:
  client: [dpop]
  dpopNonce: true
steps:
  - reach: result
