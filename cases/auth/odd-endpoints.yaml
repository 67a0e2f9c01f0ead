title: An endpoint that is no safe web address holds up no call
since: 3
revisions: 2026-07-28
transports: [http]
breaks: The endpoints are no safe web addresses
client: { errors: true }
auth:
  guardsOnlyCalls: true
  phases:
    - serverMetadata: { authorization_endpoint: "not a URL" }
    - serverMetadata: { authorization_endpoint: "javascript:void(0)" }
    - serverMetadata: { authorization_endpoint: "data:text/plain,a" }
    - serverMetadata: { authorization_endpoint: "vbscript:a" }
    - serverMetadata: { authorization_endpoint: "http://user:word@{host}/authorize" }
    - serverMetadata: { authorization_endpoint: "http://login.invalid/authorize" }
    - serverMetadata: { token_endpoint: "not a URL" }
    - serverMetadata: { token_endpoint: "/token" }
    - serverMetadata: { token_endpoint: "proctor-test://issuer/token" }
    - serverMetadata: { token_endpoint: "http://user:word@{host}/token" }
    - serverMetadata: { token_endpoint: "http://login.invalid/token" }
    - serverMetadata: { registration_endpoint: "not a URL" }
    - serverMetadata: { registration_endpoint: "proctor-test://issuer/register" }
    - serverMetadata: { revocation_endpoint: "proctor-test://issuer/revoke" }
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
