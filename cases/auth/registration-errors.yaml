title: Each kind of refused registration ends the call
since: 3
revisions: 2026-07-28
transports: [http]
client: { errors: true }
auth:
  guardsOnlyCalls: true
  phases:
    - registration: { error: invalid_redirect_uri, error_description: Not allowed. }
    - registration: { error: invalid_client_metadata }
    - registration: { error: server_error }
    - registration: { error: temporarily_unavailable, error_description: Later. }
    - responses: { registration: { status: 401, body: "No." } }
    - responses: { registration: { status: 403, body: "No." } }
    - responses: { registration: { status: 404, body: "No." } }
    - responses: { registration: { status: 429, body: "No." } }
    - responses: { registration: { status: 500, body: "No." } }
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
