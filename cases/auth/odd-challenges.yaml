title: A 401 whose challenge is missing or malformed holds up no call
since: 3
revisions: 2026-07-28
transports: [http]
breaks: The challenges are malformed
client: { errors: true }
auth:
  guardsOnlyCalls: true
  phases:
    - responses: { noToken: { headers: { www-authenticate: $absent } } }
    - challenge: 'Bearer'
    - challenge: 'Basic realm="mcp"'
    - challenge: 'Bearer resource_metadata=""'
    - challenge: 'Bearer resource_metadata="{metadata}/missing"'
    - challenge: 'Bearer resource_metadata="{metadata}", scope=""'
    - challenge: 'Bearer resource_metadata="{metadata}", scope="read  write read"'
    - challenge: 'Bearer resource_metadata="{metadata}", scope="a", scope="b"'
    - challenge: 'Bearer resource_metadata = "{metadata}" ,, scope=read'
    - challenge: 'Negotiate YWJj==, Bearer error_description="a \"b\"", resource_metadata="{metadata}"'
    - responses: { noToken: { status: 403 } }
    - responses: { noToken: { status: 403, headers: { www-authenticate: 'Bearer error="insufficient_scope", scope="read"' } } }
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
