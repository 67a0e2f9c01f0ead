# Findings that mcp-proctor excuses.
format: 1
known:
- rule: host/every-page-reaches-model
  case: host/second-page
  reason: It ignores nextCursor.
- rule: http/delete-ends-session
  transport: http
  reason: It exits without a DELETE.
- rule: http/version-header-after-initialize
  transport: http
  reason: It never sends MCP-Protocol-Version.
- rule: stdio/tolerates-stderr
  case: stdio/stderr-noise
  reason: It hangs when the server writes more to stderr than a pipe holds.
- rule: host/structured-content-reaches-model
  case: host/structured-content
  reason: When a result has text, its structured content does not reach the model.
- rule: lifecycle/lost-call-ends
  case:
  - recovery/resume-finds-nothing
  - recovery/resume-not-offered
  - recovery/resume-refused
  - recovery/server-leaves
  transport: http
  reason: A call whose stream is gone waits on until its time limit.
- rule: http/reconnects-after-server-close
  case: http/resume-twice
  reason: It forgets the last event id when a resumed stream ends without an event.
- rule: auth/challenge-scope-is-authoritative
  case: auth/scope-not-listed
  reason: It ignores the scope in the challenge.
- rule: auth/confidential-client-authenticates
  case: real/keycloak
  reason: It sends its client secret with the code, but not with a refresh token.
- rule: auth/parses-challenge
  case: auth/challenge-capitals
  reason: It does not read a challenge that spells Resource_Metadata with capitals, and so finds no metadata.
- rule: auth/recovers-from-early-401
  case:
  - auth/*
  - real/*
  revision: "2025-11-25"
  reason: After a 401 in mid-session, it neither refreshes its token nor authorizes again.
- rule: auth/refuses-without-pkce
  case: auth/no-pkce
  reason: It authorizes although the metadata lists no PKCE methods.
- rule: auth/refuses-without-s256
  case: auth/no-s256
  reason: It authorizes although the metadata does not list S256.
- rule: auth/scope-from-challenge
  case: auth/*
  reason: It ignores the scope in the challenge.
- rule: auth/scope-from-metadata
  case:
  - auth/registration-without-scope
  - auth/scope-from-metadata
  reason: It ignores scopes_supported in the resource metadata.
- rule: auth/scope-omitted
  case:
  - auth/scope-omitted
  - real/auth0
  - real/keycloak
  - real/workos
  reason: It asks for the scopes that the authorization server lists, although the MCP server names none.
- rule: auth/steps-up
  case:
  - auth/step-up
  - auth/step-up-in-vain
  - auth/step-up-in-vain-again
  - auth/step-up-with-refresh-token
  reason: After a 403 that asks for a further scope, it fails the call and does not authorize again.
- rule: auth/uses-issued-registration
  case:
  - auth/secret-with-reserved-characters
  - real/keycloak
  reason: It uses client_secret_post although it was registered for client_secret_basic.
- rule: auth/well-known-fallback
  case:
  - auth/metadata-at-path
  - auth/metadata-at-root
  - auth/no-resource-metadata
  reason: When the challenge has no URL, it looks for resource metadata only at the root, and not at the address with the path.
- rule: host/every-tool-reaches-model
  case: host/server-names-collide
  reason: Of two servers' tools whose names become equal once it adds the servers' names, the model gets one.
- rule: http/cancel-by-notification
  case: cancellation/by-notification-over-http
  reason: When its turn is interrupted, it sends no notifications/cancelled for the call.
- rule: http/reconnects-after-server-close
  case: auth/expiry-before-resumption
  reason: It does not refresh its token when the GET that resumes a stream gets 401, so the call hangs.
- rule: http/reinitialize-after-404
  case: host/lost-session
  reason: After a 404 it keeps the lost session's id, and does not initialize again.
- rule: tools/accepts-legal-results
  case: real/typescript-sdk-1
  reason: It takes the text 2 in a result for structured content, and then refuses the result because that is not an object.
- rule: http/no-needless-resumption
  case: recovery/nothing-to-resume
  reason: It resumes a stream that has brought an error.
- rule: host/prompt-reaches-model
  case: host/prompt
  reason: Of a prompt's messages it gives the model only the first.
