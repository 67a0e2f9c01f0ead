title: An invalid answer of the identity provider ends the call
since: 3
revisions: 2026-07-28
transports: [http]
breaks: The answers to the exchange are invalid
# A client may have this grant and no code flow.
despite: [auth]
client: { errors: true }
auth:
  guardsOnlyCalls: true
  client: [enterprise]
  phases:
    - {}
    - responses: { token: { status: 500, body: "No." } }
    - responses: { token: { status: 400, body: '{"message":"No."}' } }
    - responses: { token: { body: "{}" } }
    - responses: { token: { body: '{"access_token":7,"issued_token_type":"a","token_type":7,"expires_in":"a","scope":7}' } }
    - token: { error: invalid_target, error_description: Not for this server. }
steps:
  - reach: refused-call
  - disrupt: expire-tokens
  - reach: refused-call
  - disrupt: expire-tokens
  - reach: refused-call
  - disrupt: expire-tokens
  - reach: refused-call
  - disrupt: expire-tokens
  - reach: refused-call
  - disrupt: expire-tokens
  - reach: refused-call
