# Findings that mcp-proctor excuses.
format: 1
known:
- rule: auth/authorization-url-scheme
  case: auth/endpoint-scheme
  reason: It hands the application an authorization URL of any scheme to open.
- rule: auth/basic-is-form-encoded
  case: auth/secret-with-reserved-characters
  reason: It does not form-encode the client id and secret for HTTP Basic.
- rule: auth/finds-bearer-among-challenges
  case: auth/challenge-among-others
  reason: It misses a Bearer challenge that follows another scheme.
- rule: auth/iss-missing-refused
  case: auth/iss-missing
  reason: It checks `iss` only when the callback has one.
- rule: auth/registers-again-after-move
  case: auth/issuer-moves
  reason: It fails when the issuer changes, and leaves starting afresh to the application.
- rule: auth/resource-metadata-identical
  case: auth/wider-resource
  reason: It accepts metadata for the whole origin.
- rule: auth/steps-up
  case: auth/step-up*
  reason: It does not act on insufficient_scope.
- rule: cancellation/http-by-closing-stream
  case: cancellation/by-closing-stream
  flaky: true
  reason: Its fetch has `redirect` set to `error`, and Node's then ignores an abort once the garbage collector has run.
- rule: cancellation/stdio-by-notification
  case: cancellation/by-notification
  reason: It never sends notifications/cancelled.
- rule: http/cancel-by-notification
  case: cancellation/by-notification-over-http
  reason: It never sends notifications/cancelled.
- rule: http/drops-tool-with-bad-header
  case: http/param-header-unreachable
  reason: It does not look for x-mcp-header under oneOf.
- rule: http/follows-redirect
  case: http/redirect
  reason: By default it refuses every redirect.
- rule: http/reads-media-types
  case:
  - http/media-type-json
  - http/media-type-stream
  reason: It compares media types case-sensitively.
- rule: http/reconnects-after-server-close
  case:
  - http/resume
  - http/resume-named-tool
  reason: It does not resume a stream that the server closed.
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
- rule: lifecycle/cancel-on-timeout
  case:
  - cancellation/on-timeout-stdio
  - lifecycle/cancel-on-timeout
  reason: It sends no notifications/cancelled when a call times out.
- rule: lifecycle/cancel-on-timeout
  case: cancellation/on-timeout-http
  flaky: true
  reason: Its fetch has `redirect` set to `error`, and Node's then ignores an abort once the garbage collector has run.
- rule: sse/shutdown-closes-connection
  case: sse/shutdown
  flaky: true
  reason: Its fetch has `redirect` set to `error`, and Node's then ignores an abort once the garbage collector has run.
- rule: stdio/shutdown-closes-stdin-first
  case: stdio/shutdown
  reason: It signals the server without closing its stdin.
- rule: stdio/shutdown-reaches-server
  case: stdio/shutdown-behind-launcher
  reason: It signals only the process that it started, so a server behind a launcher lives on.
- rule: stdio/shutdown-term-then-kill
  case: stdio/shutdown-lingering
  reason: It never kills a server that ignores the signal.
- rule: tools/validates-structured-content
  case: tools/output-mismatch
  reason: It validates structured content only against a schema that the application supplies.
- rule: auth/scope-from-challenge
  case: auth/challenge-bare-value
  revision: 2025-11-25..2026-07-28
  reason: It misses a scope that is not quoted.
- rule: auth/refresh-token-kept
  case: auth/refresh-unavailable
  reason: After a 503 for its refresh, it sends the user to log in again.
- rule: auth/uses-issued-registration
  case: auth/secret-never-expires
  reason: It uses HTTP Basic, although it was registered for client_secret_post.
- rule: http/reinitialize-after-404
  case:
  - recovery/session-expires-twice
  - recovery/session-expires-two-requests
  reason: After a 404 it drops the session id, but sends no new initialize.
- rule: jsonrpc/keeps-defined-members
  case: prompts/every-member
  reason: It refuses a prompt with audio or a resource link.
- rule: lifecycle/lost-call-ends
  case: recovery/server-leaves
  transport: sse
  reason: A call whose stream is gone waits on until its time limit.
- rule: lifecycle/no-crash
  case:
  - recovery/connection-breaks
  - recovery/server-leaves-handshake
  transport: sse
  reason: Closing after a broken event stream leaves a rejected promise unhandled, which ends Node.
- rule: auth/acts-on-401
  case: auth/issuer-with-slash
  reason: It takes the slash off the issuer that it expects, and then refuses the metadata that has it.
- rule: http/reconnects-after-server-close
  case: auth/expiry-before-resumption
  reason: It does not resume a call's stream.
- rule: auth/metadata-issuer-matches
  case: real/google
  reason: It accepts metadata whose issuer lacks the trailing slash of the one that it asked for.
- rule: auth/uses-issued-registration
  case: real/python-sdk-oauth
  reason: It uses HTTP Basic, although it was registered for client_secret_post.
- rule: http/reinitialize-after-404
  case: real/*
  revision: 2025-06-18..2025-11-25
  transport: http
  reason: After a 404 for its session, it sends no new initialize.
- rule: versioning/retry-with-shared-version
  case: meta/on-a-listing
  reason: It gives up at -32022, although the server lists the version that it asked for.
- rule: http/param-header-omitted
  case: http/param-header-inherited-name
  reason: It takes the inherited `constructor` for the argument, and fails the call when it cannot make a header of that.
- rule: http/drops-tool-with-bad-header
  case: http/param-header-under-keywords
  reason: It keeps a tool whose x-mcp-header is under prefixItems.
- rule: http/follows-redirect
  case: http/permanent-redirect
  reason: It fails to connect when a POST draws a 308 within the origin.
- rule: versioning/retry-with-shared-version
  case: versioning/refused-twice
  reason: It does not try again after a -32022 that lists its own version.
