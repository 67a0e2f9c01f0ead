# Findings that mcp-proctor excuses.
format: 1
known:
- rule: auth/parses-challenge
  case:
  - auth/challenge-capitals
  - auth/challenge-quoted-text
  reason: It takes `scope=` from inside a quoted value, and misses a capitalised parameter name.
- rule: auth/refuses-without-pkce
  case: auth/no-pkce
  reason: It authorizes although the metadata lists no PKCE methods.
- rule: auth/refuses-without-s256
  case: auth/no-s256
  reason: It authorizes although the metadata does not list S256.
- rule: auth/resource-metadata-identical
  case: auth/wider-resource
  reason: It accepts metadata for the whole origin.
- rule: auth/scope-omitted
  case: auth/scope-omitted
  reason: It falls back on the authorization server's scopes_supported.
- rule: auth/step-up-is-remembered
  case: auth/step-up-in-vain-again
  reason: It authorizes again for every refused call.
- rule: http/reinitialize-after-404
  case: http/session-expiry
  reason: After a 404 for its session, it sends no new initialize.
- rule: http/relist-after-header-mismatch
  case: http/header-mismatch
  reason: It gives up after -32020.
- rule: jsonrpc/receives-batches
  case: jsonrpc/batch
  reason: It does not serve batches.
- rule: jsonrpc/unknown-result-type-is-invalid
  case: jsonrpc/result-type-unknown
  reason: It hands a result of unknown type to the application as a success.
- rule: roots/check-accessible-first
  case: roots/bad-missing-directory
  reason: It lists a directory that does not exist, if the application hands it one.
- rule: roots/unsupported-is-32601
  case: roots/unsupported
  reason: It has no roots, and refused with -32600 instead of -32601.
- rule: sampling/missing-tool-result-is-32602
  case: sampling/tool-result-missing
  reason: It does not check that each tool use has a result.
- rule: sampling/mixed-tool-result-is-32602
  case: sampling/tool-result-mixed
  reason: It does not check that tool results stand alone.
- rule: sampling/rejection-is-minus-one
  case: sampling/user-rejects
  revision: "2025-11-25"
  reason: It turns every error from the handler into -32603.
- rule: sampling/undeclared-tools-is-error
  case: sampling/tools-undeclared
  reason: It serves a request with tools without having declared sampling.tools.
- rule: tools/schema-unsupported-dialect
  case: tools/dialect-unknown
  reason: It validates against a schema in an unknown dialect without an error.
- rule: auth/refresh-token-kept
  case: auth/refresh-unavailable
  reason: After a 503 for its refresh, it sends the user to log in again.
- rule: http/reinitialize-after-404
  case:
  - recovery/get-draws-404
  - recovery/roots-in-new-session
  - recovery/session-expires-twice
  - recovery/session-expires-two-requests
  reason: It keeps using the session id after a 404.
- rule: jsonrpc/failure-spares-other-calls
  case: recovery/no-response
  reason: A connection that is reset during one call ends the whole session.
- rule: jsonrpc/matches-responses-by-id
  case: jsonrpc/other-id-on-stream
  transport: http
  reason: It takes any response on a call's stream for that call's, whatever its id.
- rule: http/parses-event-stream
  case: http/sse-byte-order-mark
  reason: It takes a byte order mark for part of the first field's name, and loses that event.
- rule: ping/answers-promptly
  case: auth/ping-beside-call
  reason: Its OAuth provider holds a lock until a request has its response, so nothing else is sent meanwhile.
- rule: resources/uri-sent-unchanged
  case: resources/uri-not-normalised
  reason: It normalises an https URI before it sends it.
- rule: sse/reads-message-events
  case: sse/byte-order-mark
  reason: It takes a byte order mark for part of the first field's name, and misses the endpoint event.
- rule: tools/accepts-legal-results
  case: tools/output-unicode-pattern
  reason: It reads a pattern as a Python regular expression, which has no Unicode classes.
- rule: auth/refuses-without-pkce
  case:
  - real/cognito
  - real/entra-id
  - real/salesforce
  revision: 2025-11-25..2026-07-28
  reason: It authorizes although the metadata lists no PKCE methods.
- rule: auth/scope-omitted
  case: real/*
  revision: 2025-11-25..2026-07-28
  transport: http
  reason: It falls back on the authorization server's scopes_supported.
- rule: http/reinitialize-after-404
  case: real/*
  revision: 2025-06-18..2025-11-25
  transport: http
  reason: After a 404 for its session, it sends no new initialize.
- rule: skills/no-prefetch
  case: skills/load
  reason: Its one way to load a skill reads all of the skill's files.
- rule: skills/stops-at-failed-verification
  case: skills/other-description
  reason: It compares the front matter only after it has read all the files.
- rule: lifecycle/lost-call-ends
  case: sse/endpoint-of-other-origin
  reason: It refuses an endpoint of another origin, but then never returns from connecting.
- rule: lifecycle/lost-call-ends
  case: sse/post-draws-error
  reason: It keeps a call waiting whose POST has drawn 500.
- rule: auth/steps-up
  case: auth/step-up-again
  reason: It does not step up when the 403 directly follows the first login.
