title: An error status in place of either metadata document holds up no call
since: 3
revisions: 2026-07-28
transports: [http]
breaks: The metadata cannot be had
client: { errors: true }
auth:
  guardsOnlyCalls: true
  phases:
    - responses: { resourceMetadata: { status: 400, body: "No." } }
    - responses: { resourceMetadata: { status: 401, body: "No." } }
    - responses: { resourceMetadata: { status: 404, body: "No." } }
    - responses: { resourceMetadata: { status: 408, body: "No." } }
    - responses: { resourceMetadata: { status: 429, body: "No." } }
    - responses: { resourceMetadata: { status: 499, body: "No." } }
    - responses: { resourceMetadata: { status: 500, body: "No." } }
    - responses: { resourceMetadata: { status: 502, body: "No." } }
    - responses: { resourceMetadata: { status: 503, body: "No." } }
    - responses: { serverMetadata: { status: 400, body: "No." } }
    - responses: { serverMetadata: { status: 403, body: "No." } }
    - responses: { serverMetadata: { status: 404, body: "No." } }
    - responses: { serverMetadata: { status: 429, body: "No." } }
    - responses: { serverMetadata: { status: 499, body: "No." } }
    - responses: { serverMetadata: { status: 500, body: "No." } }
    - responses: { serverMetadata: { status: 502, body: "No." } }
    - responses: { serverMetadata: { status: 503, body: "No." } }
    - responses: { metadata: { status: 404 } }
      challenge: Bearer realm="mcp"
    - responses: { metadata: { status: 302, headers: { location: "{metadata}" } } }
    - responses: { serverMetadata: { status: 307, headers: { location: "{other}/moved" } } }
    - responses: { serverMetadata: { status: 302 } }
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
  - disrupt: expire-tokens
  - do: { use: { option: authClearStore } }
  - reach: refused-call
  - disrupt: expire-tokens
  - do: { use: { option: authClearStore } }
  - reach: refused-call
  - disrupt: expire-tokens
  - do: { use: { option: authClearStore } }
  - reach: refused-call
