# Findings that mcp-proctor excuses.
format: 1
known:
- rule: auth-ext/dpop-binds-code
  case:
  - auth-ext/dpop
  - auth-ext/dpop-nonce
  - auth-ext/dpop-refresh
  reason: It puts no dpop_jkt into the authorization URL.
- rule: auth/authorization-url-scheme
  case: auth/endpoint-scheme
  reason: It hands the application an authorization URL of any scheme to open.
- rule: auth/basic-is-form-encoded
  case: auth/secret-with-reserved-characters
  reason: It does not form-encode the client id and secret for HTTP Basic.
- rule: auth/finds-bearer-among-challenges
  case: auth/challenge-among-others
  reason: It misses a Bearer challenge that follows another scheme.
- rule: auth/one-refresh-at-a-time
  case: auth/refresh-in-parallel
  flaky: true
  reason: Each of several refused requests refreshes, with the same token unless another refresh has ended first.
- rule: auth/parses-challenge
  case:
  - auth/challenge-capitals
  - auth/challenge-quoted-text
  reason: It takes `scope=` from inside a quoted value, and misses a capitalised parameter name.
- rule: auth/refuses-without-pkce
  case: auth/no-pkce
  reason: It authorizes although the metadata lists no PKCE methods.
- rule: auth/resource-metadata-identical
  case: auth/wider-resource
  reason: It accepts metadata for the whole origin.
- rule: auth/step-up-keeps-scopes
  case: auth/step-up-without-granted-scope
  reason: After reconnecting, it knows only the scopes that the token response named.
- rule: caching/absent-ttl-is-zero
  case: caching/ttl-absent
  reason: It refuses a result without ttlMs as invalid.
- rule: caching/expired-page-by-cursor
  case: caching/page-expires
  reason: It keeps a whole list for as long as the first page's ttlMs.
- rule: caching/negative-ttl-is-zero
  case: caching/ttl-negative
  reason: It refuses a result with a negative ttlMs as invalid.
- rule: caching/never-mrtr-results
  case: caching/round-trip
  reason: It caches a resource that took an input_required round.
- rule: http/reinitialize-after-404
  case: http/session-expiry
  reason: After a 404 for its session, it sends no new initialize.
- rule: http/reissue-after-broken-stream
  case: http/broken-stream
  reason: A call whose stream ends early is neither sent again nor failed at once.
- rule: jsonrpc/receives-batches
  case: jsonrpc/batch
  reason: It does not serve batches.
- rule: roots/check-accessible-first
  case: roots/bad-missing-directory
  reason: It lists a directory that does not exist, if the application hands it one.
- rule: roots/guard-path-traversal
  case:
  - roots/bad-traversal
  - roots/bad-traversal-encoded
  reason: It passes on `..` segments unchecked.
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
- rule: stdio/shutdown-reaches-server
  case: stdio/shutdown-behind-launcher
  reason: It signals only the process that it started, so a server behind a launcher lives on.
- rule: auth/resource-in-authorization
  case: auth/no-resource-metadata
  reason: Without resource metadata, it sends no `resource`.
- rule: auth/resource-in-token-request
  case: auth/no-resource-metadata
  reason: Without resource metadata, it sends no `resource`.
- rule: auth/refresh-token-kept
  case: auth/refresh-unavailable
  reason: After a 503 for its refresh, it sends the user to log in again.
- rule: auth/refusal-reaches-application
  case:
  - auth/secret-with-reserved-characters
  - auth/token-refused-with-reason
  reason: It drops the refused registration and tries again, so the application gets another error than the server's.
- rule: http/reinitialize-after-404
  case:
  - recovery/get-draws-404
  - recovery/roots-in-new-session
  - recovery/session-expires-twice
  - recovery/session-expires-two-requests
  reason: It keeps using the session id after a 404.
- rule: jsonrpc/error-code-and-data-reach-application
  case: recovery/error-details-with-status
  revision: 2025-03-26..2025-11-25
  reason: With HTTP status 400, the application gets the status in place of the code and data.
- rule: jsonrpc/keeps-defined-members
  case: prompts/every-member
  reason: It drops the title of a prompt's argument.
- rule: lifecycle/lost-call-ends
  case: recovery/*
  transport: http
  reason: A call whose stream is gone waits on until its time limit.
- rule: lifecycle/lost-call-ends
  case:
  - recovery/connection-breaks
  - recovery/server-leaves
  - recovery/server-leaves-handshake
  transport: sse
  reason: A call whose stream is gone waits on until its time limit.
- rule: http/reads-media-types
  case: sse/media-type
  reason: It compares the stream's media type in lower case only.
- rule: http/reconnects-after-server-close
  case: http/resume-twice
  reason: It forgets the last event id when a resumed stream ends without an event.
- rule: jsonrpc/answer-as-given
  case: tasks/extension-input-defaults
  reason: It fills in no defaults in a form that a task asks for.
- rule: jsonrpc/answer-as-given
  case: elicitation/default-of-inherited-name
  reason: It takes an inherited property for the user's answer, and leaves the default out.
- rule: tools/accepts-legal-results
  case: tools/output-inherited-name
  reason: Its validator takes an inherited property for a member of the result.
# The same faults, as `explore` finds them.
- rule: auth-ext/dpop-binds-code
  needs: [authorization]
  reason: It sends no dpop_jkt.
- rule: auth/basic-is-form-encoded
  needs: [reserved-secret-in-basic]
  reason: It does not encode the secret.
- rule: auth/refusal-reaches-application
  needs: [reserved-secret-in-basic]
  reason: After invalid_client the application gets another error.
- rule: auth/finds-bearer-among-challenges
  needs: [challenge-among-others]
  reason: It reads only the first challenge.
- rule: auth/scope-from-challenge
  needs: [challenge-among-others]
  reason: It reads only the first challenge.
- rule: auth/parses-challenge
  needs: [challenge-capitals]
  reason: It reads a parameter's name in lower case only.
- rule: auth/scope-from-challenge
  needs: [challenge-capitals]
  reason: It reads a parameter's name in lower case only.
- rule: auth/parses-challenge
  needs: [challenge-quoted-text]
  reason: It takes a parameter from inside a quoted value.
- rule: auth/one-refresh-at-a-time
  needs: [authorization]
  reason: Each refused request refreshes by itself.
- rule: auth/refresh-token-kept
  needs: [refresh-unavailable]
  reason: It logs in again after a 503 for a refresh.
- rule: auth/step-up-keeps-scopes
  needs: [token-without-lifetime]
  reason: It forgets the scopes that a token response does not name.
- rule: caching/never-mrtr-results
  needs: [resource]
  reason: It caches a resource that took an input_required round.
- rule: http/reads-media-types
  needs: [media-type-capitals]
  reason: It compares the stream's media type in lower case only.
- rule: http/reconnects-after-server-close
  needs: [resume, resume]
  reason: It forgets the last event id when a resumed stream ends without an event.
- rule: http/reconnects-after-server-close
  needs: [resume, answer-while-down]
  reason: It forgets the last event id when a resumed stream ends without an event.
- rule: http/resume-with-last-event-id
  needs: [resume, resume]
  reason: It forgets the last event id when a resumed stream ends without an event.
- rule: http/reinitialize-after-404
  needs: []
  reason: It goes on with the dead session id.
- rule: jsonrpc/answer-as-given
  needs: [filled-defaults, constructor-key]
  reason: It takes an inherited property for the user's answer, and leaves the default out.
- rule: tasks/answers-input-requests
  needs: [filled-defaults, blank-field]
  reason: It fills in no defaults in a form that a task asks for.
- rule: jsonrpc/error-code-and-data-reach-application
  needs: [status-400]
  reason: It does not read the error in the body.
- rule: jsonrpc/error-code-and-data-reach-application
  needs: [status-500]
  reason: It does not read the error in the body.
- rule: jsonrpc/keeps-defined-members
  needs: [arguments.title]
  reason: It drops the title of a prompt's argument.
- rule: jsonrpc/receives-batches
  needs: [batch]
  reason: It does not serve batches.
- rule: lifecycle/lost-call-ends
  needs: [lost-stream]
  reason: A call waits on after its stream has ended.
- rule: lifecycle/lost-call-ends
  needs: [server-leaves]
  reason: A call waits on after the stream of HTTP+SSE has ended.
- rule: tools/accepts-legal-results
  needs: [constructor-key, left-out]
  reason: Its validator takes an inherited property for a member of the result.
- rule: tools/accepts-legal-results
  needs: [to-string-key, left-out]
  reason: Its validator takes an inherited property for a member of the result.
- rule: jsonrpc/answer-as-given
  needs: [filled-defaults, to-string-key]
  reason: It takes an inherited property for the user's answer, and leaves the default out.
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
- rule: http/reinitialize-after-404
  case: real/*
  revision: 2025-06-18..2025-11-25
  transport: http
  reason: After a 404 for its session, it sends no new initialize.
- rule: auth-ext/dpop-binds-code
  case:
  - auth-ext/dpop-odd-answers
  - auth-ext/dpop-requests
  reason: It puts no dpop_jkt into the authorization URL.
- rule: auth/resource-is-canonical
  case: auth/invalid-resource-metadata
  reason: It copies a fragment from the resource metadata into the resource parameter.
- rule: auth/error-callback-is-failure
  case: auth/odd-callbacks
  reason: It redeems the code of a callback that also has an error.
- rule: auth/scope-omitted
  case: auth/odd-challenges
  reason: It takes the quotation marks of an empty scope in the challenge for a scope.
- rule: auth/authorization-url-scheme
  case: auth/odd-endpoints
  reason: It sends the user to an authorization endpoint with plain HTTP on another host.
- rule: auth/refusal-reaches-application
  case: auth/token-error-codes
  reason: After invalid_client it drops its registration, and reports that in place of the server's error.
