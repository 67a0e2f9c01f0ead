title: Calls end when a server that offers DPoP answers in other ways
since: 3
revisions: 2026-07-28
transports: [http]
breaks: A nonce is demanded, but none is given
client: { errors: true }
auth:
  guardsOnlyCalls: true
  client: [dpop]
  phases:
    - token: { token_type: Bearer }
    - token: { token_type: dpop }
    - token: { error: use_dpop_nonce }
    - token: { error: invalid_dpop_proof }
    - responses: { noToken: { headers: { www-authenticate: 'DPoP error="use_dpop_nonce"' } } }
steps:
  - reach: refused-call
  - disrupt: expire-tokens
  - do: { use: { option: authClearStore } }
  - reach: refused-call
  - disrupt: expire-tokens
  - do: { use: { option: authClearStore } }
  - reach: refused-call
  - disrupt: expire-tokens
  - do: { use: { option: authClearStore } }
  - reach: refused-call
  - disrupt: expire-tokens
  - do: { use: { option: authClearStore } }
  - reach: refused-call
