title: Redirects of metadata, registration and token requests hold up no call
since: 3
revisions: 2026-07-28
transports: [http]
breaks: The endpoints are not where the metadata says
client: { errors: true }
auth:
  guardsOnlyCalls: true
  phases:
    - redirectsLogin: 307
    - redirectsLogin: 308
    - redirectsLogin: 301
    - redirectsLogin: 302
    - redirectsLogin: 303
    - responses: { token: { status: 307, body: "", headers: { location: /oauth/token } } }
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
