# Findings that mcp-proctor excuses.
format: 1
known:
- rule: auth-ext/assertion-claims
  case: auth-ext/client-assertion
  reason: It adds a slash to the issuer that it gives as the assertion's audience.
- rule: auth/iss-mismatch-refused
  case: auth/iss-wrong
  reason: Its API cannot be given the `iss` of the callback.
- rule: auth/keeps-endpoint-query
  case: auth/endpoint-with-query
  reason: It appends a second `?` to an authorization endpoint that has a query.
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
- rule: auth/resource-no-trailing-slash
  case:
  - auth/metadata-at-root
  - auth/wider-resource
  reason: It adds a slash to a resource that is a bare origin.
- rule: auth/scope-omitted
  case: auth/scope-omitted
  reason: It falls back on the authorization server's scopes_supported.
- rule: http/reads-media-types
  case: http/media-type-stream
  reason: Its httpx-sse refuses Text/Event-Stream, that error is swallowed, and the call hangs.
- rule: http/reinitialize-after-404
  case: http/session-expiry
  reason: After a 404 for its session, it sends no new initialize.
- rule: jsonrpc/receives-batches
  case: jsonrpc/batch
  reason: It does not serve batches.
- rule: jsonrpc/unknown-method-is-32601
  case: roots/unknown-method
  reason: It answers an unknown method with -32602.
- rule: lifecycle/cancel-on-timeout
  case: lifecycle/cancel-on-timeout
  reason: It sends no notifications/cancelled when a call times out.
- rule: roots/check-accessible-first
  case: roots/bad-missing-directory
  reason: It lists a directory that does not exist, if the application hands it one.
- rule: roots/internal-failure-is-32603
  case: roots/callback-fails
  reason: Its roots callback failed, and it answered -32602 instead of -32603.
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
- rule: tasks/related-task-on-messages
  case:
  - tasks/input
  - tasks/input-on-get-stream
  reason: Its answer to a task's elicitation does not name the task.
- rule: tasks/undeclared-runs-normally-should
  case: tasks/not-a-receiver
  reason: Without tasks, it refuses a request that has `task`.
- rule: tools/schema-unsupported-dialect
  case: tools/dialect-unknown
  reason: It validates against a schema in an unknown dialect without an error.
- rule: auth/resource-in-authorization
  case: auth/no-resource-metadata
  reason: Without resource metadata, it sends no `resource`.
- rule: auth/resource-in-token-request
  case: auth/no-resource-metadata
  reason: Without resource metadata, it sends no `resource`.
- rule: lifecycle/stays-usable
  case: http/error-page
  reason: After a 503 with an error page, no further call works.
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
  reason: A response with another id on a call's stream makes it stop reading, and the call hangs.
- rule: jsonrpc/works-during-callback
  case: callbacks/ping
  reason: It reads nothing more while a callback is working.
- rule: lifecycle/lost-call-ends
  case:
  - recovery/connection-breaks
  - recovery/server-leaves
  transport: http
  reason: A call whose stream is gone waits on until its time limit.
- rule: lifecycle/lost-call-ends
  case: recovery/*
  revision: "2025-11-25"
  transport: http
  reason: A call whose stream is gone waits on until its time limit.
- rule: http/parses-event-stream
  case: http/sse-byte-order-mark
  reason: It takes a byte order mark for part of the first field's name, and loses that event.
- rule: http/reads-media-types
  case: sse/media-type
  reason: It compares the stream's media type in lower case only.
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
- rule: auth/metadata-issuer-matches
  case: real/google
  reason: It accepts metadata whose issuer lacks the trailing slash of the one that it asked for.
- rule: auth/refuses-without-pkce
  case:
  - real/cognito
  - real/entra-id
  - real/salesforce
  revision: "2025-11-25"
  reason: It authorizes although the metadata lists no PKCE methods.
- rule: auth/scope-omitted
  case: real/*
  revision: "2025-11-25"
  transport: http
  reason: It falls back on the authorization server's scopes_supported.
- rule: http/reinitialize-after-404
  case: real/*
  revision: 2025-06-18..2025-11-25
  transport: http
  reason: After a 404 for its session, it sends no new initialize.
- rule: jsonrpc/failure-spares-other-calls
  case: real/*
  revision: 2025-06-18..2025-11-25
  transport: http
  reason: A gateway's HTTP error for one call ends the whole session.
- rule: jsonrpc/invalid-message-hangs-nothing
  case: http/response-with-other-id
  reason: It keeps a call waiting when a response with another id comes first on its stream.
- rule: lifecycle/stays-usable
  case: http/notification-draws-error
  reason: It can make no further call once a notification has drawn 400.
- rule: lifecycle/stays-usable
  case: http/notification-draws-redirect
  reason: It can make no further call once a notification has drawn a redirect to another origin.
- rule: lifecycle/stays-usable
  case: http/response-draws-error
  reason: It can make no further call once its response has drawn 500.
- rule: lifecycle/lost-call-ends
  case: sse/endpoint-of-other-origin
  reason: It refuses an endpoint of another origin, but then never returns from connecting.
- rule: lifecycle/lost-call-ends
  case: sse/post-draws-error
  reason: It keeps a call waiting whose POST has drawn 500.
