# Findings that mcp-proctor excuses.
format: 1
known:
- rule: auth/authorization-url-scheme
  case: auth/endpoint-scheme
  reason: It hands the application an authorization URL of any scheme to open.
- rule: auth/parses-challenge
  case: auth/challenge-quoted-text
  reason: It takes `scope=` from inside a quoted value.
- rule: auth/refuses-without-pkce
  case: auth/no-pkce
  reason: It authorizes although the metadata lists no PKCE methods.
- rule: auth/resource-metadata-identical
  case: auth/wider-resource
  reason: It accepts metadata for the whole origin.
- rule: auth/step-up-is-remembered
  case: auth/step-up-in-vain-again
  reason: Every new token resets its count of step-ups, so it never reaches its limit of three.
- rule: http/error-ends-call
  case: http/error-without-id
  reason: A call hangs when its HTTP error holds a JSON-RPC error with a null id.
- rule: http/parses-event-stream
  case: http/sse-unknown-field
  reason: An unknown field in an event closes the transport.
- rule: http/relist-after-header-mismatch
  case: http/header-mismatch
  reason: It gives up after -32020.
- rule: jsonrpc/receives-batches
  case: jsonrpc/batch
  reason: It does not serve batches.
- rule: resources/update-for-sub-resource
  case: subscriptions/updates
  reason: It ends the subscription on an update below the subscribed URI.
- rule: roots/check-accessible-first
  case: roots/bad-missing-directory
  reason: It lists a directory that does not exist, if the application hands it one.
- rule: roots/declare-per-request
  case: roots/unsupported-round-trip
  reason: Without roots, it still puts an empty list into the retry.
- rule: roots/guard-path-traversal
  case:
  - roots/bad-traversal
  - roots/bad-traversal-encoded
  reason: It passes on `..` segments unchecked.
- rule: roots/unsupported-is-32601
  case: roots/unsupported
  reason: It has no roots, and answered with an empty list instead of -32601.
- rule: roots/uri-is-file
  case:
  - roots/bad-bare-path
  - roots/bad-root-added
  - roots/bad-scheme
  reason: It passes on other schemes and bare paths unchecked.
- rule: sampling/missing-tool-result-is-32602
  case: sampling/tool-result-missing
  reason: It does not check that each tool use has a result.
- rule: sampling/mixed-tool-result-is-32602
  case: sampling/tool-result-mixed
  reason: It does not check that tool results stand alone.
- rule: sampling/undeclared-tools-is-error
  case: sampling/tools-undeclared
  reason: It serves a request with tools without having declared sampling.tools.
- rule: tools/validates-structured-content
  case: tools/output-mismatch
  reason: It does not validate structured content.
- rule: auth/uses-issued-registration
  case: auth/secret-never-expires
  reason: It uses HTTP Basic, although it was registered for client_secret_post.
- rule: lifecycle/lost-call-ends
  case:
  - recovery/resume-finds-nothing
  - recovery/resume-refused
  reason: A call waits on after the resumption of its stream was refused or found nothing.
- rule: jsonrpc/keeps-defined-members
  case: completion/large-total
  reason: It reads a total as 32 bits, and refuses a larger one.
- rule: auth/metadata-issuer-matches
  case: real/google
  reason: It accepts metadata whose issuer lacks the trailing slash of the one that it asked for.
- rule: auth/refuses-without-pkce
  case:
  - real/cognito
  - real/entra-id
  - real/salesforce
  revision: 2025-11-25..2026-07-28
  reason: It authorizes although the metadata lists no PKCE methods.
- rule: versioning/http-falls-back
  case: real/go-sdk-1-7
  revision: "2025-11-25"
  reason: It does not send initialize after a discover result that lists only earlier revisions.
- rule: http/error-ends-call
  case: http/error-bodies
  reason: It keeps a call waiting when its 400 holds an error with another id.
