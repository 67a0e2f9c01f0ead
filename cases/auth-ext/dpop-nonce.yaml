title: Proofs have the nonces that both servers ask for
since: 2
revisions: 2025-11-25..
transports: [http]
auth:
  client: [dpop]
  dpopNonce: true
steps:
  - reach: token
