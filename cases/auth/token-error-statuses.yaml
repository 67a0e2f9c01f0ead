title: Each error status of the token endpoint ends the call
since: 3
revisions: 2026-07-28
transports: [http]
breaks: The token endpoint answers with no error of OAuth
client: { errors: true }
auth:
  guardsOnlyCalls: true
  phases:
    - responses: { token: { status: 400, body: "No." } }
    - responses: { token: { status: 401, body: "No." } }
    - responses: { token: { status: 403, body: "No." } }
    - responses: { token: { status: 404, body: "No." } }
    - responses: { token: { status: 408, body: "No." } }
    - responses: { token: { status: 500, body: "No." } }
    - responses: { token: { status: 403, body: '{"error":"Forbidden"}' } }
    - responses: { token: { status: 403, body: '{"error":"access_denied"}' } }
    - responses: { token: { status: 429, body: "", headers: { retry-after: "7200" } } }
    - responses: { token: { status: 503, body: "", headers: { retry-after: "0" } } }
    - responses: { token: { status: 503, body: "", headers: { retry-after: soon } } }
    - responses: { token: { status: 302, body: "", headers: { location: "{other}/moved" } } }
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
