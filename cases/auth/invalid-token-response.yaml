title: An invalid token response holds up no call
since: 3
revisions: 2026-07-28
transports: [http]
breaks: The token response is invalid
client: { errors: true }
auth:
  guardsOnlyCalls: true
  phases:
    - responses: { token: { body: "<html>Sign in</html>", headers: { content-type: text/html } } }
    - responses: { token: { body: "[]" } }
    - responses: { token: { body: "null" } }
    - responses: { token: { body: "{}" } }
    - responses: { token: { body: "" } }
    - token: { access_token: $absent }
    - token: { access_token: "" }
    - token: { access_token: 7, token_type: 7, expires_in: [], scope: 7, refresh_token: 7, id_token: 7 }
    - token: { token_type: $absent }
    - token: { token_type: N_A }
    - token: { token_type: PoP }
    - token: { refresh_token: null, scope: null, expires_in: null }
    - token: { expires_in: "3600" }
    - token: { expires_in: soon }
    - token: { expires_in: 0 }
    - token: { expires_in: -1 }
    - token: { scope: [read, write] }
    - responses: { token: { body: '{"error":"invalid_grant"}' } }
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
  - disrupt: expire-tokens
  - do: { use: { option: authClearStore } }
  - reach: refused-call
