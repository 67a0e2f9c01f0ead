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
- rule: auth/iss-mismatch-refused
  case: auth/iss-wrong
  reason: Its API cannot be given the `iss` of the callback.
- rule: auth/metadata-issuer-matches
  case: auth/foreign-issuer
  reason: It does not compare the metadata's issuer with the one that it asked for.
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
- rule: auth/steps-up
  case: auth/step-up-with-refresh-token
  reason: With a refresh token, it refreshes instead of authorizing again.
- rule: cancellation/never-initialize
  case: lifecycle/handshake-timeout
  transport: stdio
  reason: It cancels an initialize that times out.
- rule: cancellation/only-in-flight
  case: cancellation/after-result
  reason: An abort signal cancels its call even after that has returned.
- rule: http/reinitialize-after-404
  case: http/session-expiry
  reason: After a 404 for its session, it sends no new initialize.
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
- rule: tasks/cancel-by-request
  case:
  - tasks/cancel
  - tasks/cancelled-task-gone
  reason: Aborting sends notifications/cancelled for a call that has become a task.
- rule: tasks/related-task-on-messages
  case:
  - tasks/input
  - tasks/input-on-get-stream
  reason: Its answer to a task's elicitation does not name the task.
- rule: tasks/only-if-server-declares
  case: tasks/*
  reason: It puts `task` into tasks/get and tasks/result too.
- rule: tasks/undeclared-runs-normally-should
  case: tasks/not-a-receiver
  reason: Without tasks, it refuses a request that has `task`.
- rule: tools/schema-default-2020-12
  case: tools/dialect-default
  reason: It reads a schema that names no dialect as draft-07.
- rule: tools/schema-unsupported-dialect
  case: tools/dialect-unknown
  reason: It validates against a schema in an unknown dialect without an error.
- rule: auth/resource-in-authorization
  case: auth/no-resource-metadata
  reason: Without resource metadata, it sends no `resource`.
- rule: auth/resource-in-token-request
  case: auth/no-resource-metadata
  reason: Without resource metadata, it sends no `resource`.
- rule: auth/metadata-issuer-matches
  case:
  - auth/issuer-longer
  - auth/issuer-on-other-port
  reason: It uses metadata that names another issuer.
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
- rule: tools/validates-structured-content
  case: tools/output-mismatch-paged
  reason: Listing a later page makes it forget the first page's output schemas.
- rule: http/reads-media-types
  case: sse/media-type
  reason: It compares the stream's media type in lower case only.
- rule: http/reconnects-after-server-close
  case: auth/expiry-before-resumption
  reason: After a 401 it sends the GET again without its Last-Event-ID.
- rule: http/reconnects-after-server-close
  case: http/resume-twice
  reason: It forgets the last event id when a resumed stream ends without an event.
- rule: jsonrpc/answer-as-given
  case: elicitation/default-of-inherited-name
  reason: It takes an inherited property for the user's answer, and leaves the default out.
- rule: tools/accepts-legal-results
  case: tools/output-inherited-name
  reason: Its validator takes an inherited property for a member of the result.
- rule: auth/metadata-issuer-matches
  case: real/google
  reason: It does not compare the metadata's issuer with the one that it asked for.
- rule: auth/refuses-without-pkce
  case:
  - real/cognito
  - real/entra-id
  - real/entra-id-common
  - real/salesforce
  revision: "2025-11-25"
  reason: It authorizes although the metadata lists no PKCE methods.
- rule: http/reinitialize-after-404
  case: real/*
  revision: 2025-06-18..2025-11-25
  transport: http
  reason: After a 404 for its session, it sends no new initialize.
- rule: http/no-needless-resumption
  case: recovery/nothing-to-resume
  reason: It takes only a result for the end of a stream, and so resumes one that has brought an error.
