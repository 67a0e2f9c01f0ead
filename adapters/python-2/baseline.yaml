# Findings that mcp-proctor excuses.
format: 1
known:
- rule: auth/discovery-version-header
  case: auth/*
  revision: "2025-03-26"
  reason: It sends no MCP-Protocol-Version when it asks for metadata.
- rule: auth/resource-metadata-identical
  case: auth/wider-resource
  reason: It accepts metadata for the whole origin.
- rule: http/reinitialize-after-404
  case: http/session-expiry
  reason: After a 404 for its session, it sends no new initialize.
- rule: jsonrpc/receives-batches
  case: jsonrpc/batch
  reason: It does not serve batches.
- rule: jsonrpc/unknown-result-type-is-invalid
  case: jsonrpc/result-type-unknown
  reason: It hands a result of unknown type to the application as a success.
- rule: roots/check-accessible-first
  case: roots/bad-missing-directory
  reason: It lists a directory that does not exist, if the application hands it one.
- rule: roots/internal-failure-is-32603
  case: roots/callback-fails
  reason: Its roots callback failed, and it answered 0 instead of -32603.
- rule: roots/unsupported-is-32601
  case: roots/unsupported
  reason: It has no roots, and refused with -32600 instead of -32601.
- rule: sampling/missing-tool-result-is-32602
  case: sampling/tool-result-missing
  reason: It does not check that each tool use has a result.
- rule: sampling/mixed-tool-result-is-32602
  case: sampling/tool-result-mixed
  reason: It does not check that tool results stand alone.
- rule: sampling/undeclared-tools-is-error
  case: sampling/tools-undeclared
  reason: It serves a request with tools without having declared sampling.tools.
- rule: tools/schema-unsupported-dialect
  case: tools/dialect-unknown
  reason: It validates against a schema in an unknown dialect without an error.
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
- rule: sse/reads-message-events
  case: sse/byte-order-mark
  reason: It takes a byte order mark for part of the first field's name, and misses the endpoint event.
- rule: tools/accepts-legal-results
  case: tools/output-unicode-pattern
  reason: It reads a pattern as a Python regular expression, which has no Unicode classes.
- rule: auth/metadata-issuer-matches
  case: real/google
  reason: It accepts metadata whose issuer lacks the trailing slash of the one that it asked for.
- rule: http/reinitialize-after-404
  case: real/*
  revision: 2025-06-18..2025-11-25
  transport: http
  reason: After a 404 for its session, it sends no new initialize.
- rule: lifecycle/lost-call-ends
  case: sse/endpoint-of-other-origin
  reason: It refuses an endpoint of another origin, but then never returns from connecting.
- rule: lifecycle/lost-call-ends
  case: sse/post-draws-error
  reason: It keeps a call waiting whose POST has drawn 500.
- rule: meta/client-info-on-every-request
  case:
  - auth/*
  - auth-ext/*
  revision: "2026-07-28"
  reason: The server/discover with which it asks for a challenge has no clientInfo.
