# Findings that mcp-proctor excuses.
format: 1
known:
- rule: http/error-ends-call
  case: http/error-without-id
  reason: A call hangs after a 413 whose error has a null id.
- rule: http/parses-event-stream
  case: http/sse-unknown-field
  reason: An unknown field in an event closes the transport.
- rule: http/reads-media-types
  case: http/media-type-json
  reason: It does not connect when the media type is spelt Application/JSON.
- rule: roots/declare-per-request
  case: roots/unsupported-round-trip
  reason: It supplies an empty list of roots without declaring them.
- rule: roots/unsupported-is-32601
  case:
  - roots/server-cannot-widen
  - roots/unsupported
  reason: It has no roots, and answers with an empty list.
- rule: stdio/shutdown-closes-stdin-first
  transport: stdio
  reason: It signals the server without first closing its stdin.
- rule: host/content-reaches-model
  case: host/structured-content
  reason: When a result has structured content, its text does not reach the model.
- rule: host/error-is-told-as-error
  case: host/tool-error
  reason: It gives the model the text of a tool's error as an ordinary result.
- rule: auth/confidential-client-authenticates
  case:
  - auth/*
  - real/*
  reason: It sends its client secret with the code, but not with a refresh token.
- rule: auth/parses-challenge
  case: auth/challenge-quoted-text
  reason: It takes scope=admin inside a quoted error_description for the challenge's scope.
- rule: auth/resource-metadata-identical
  case: auth/wider-resource
  reason: It accepts metadata whose resource is the whole origin, and not the URL that it called.
- rule: auth/uses-issued-registration
  case: auth/secret-never-expires
  reason: It uses client_secret_basic although it was registered for client_secret_post.
- rule: host/changed-list-reaches-next-prompt
  case: host/next-prompt
  reason: It does not list the tools again after notifications/tools/list_changed, even at the next prompt.
- rule: host/error-is-told-as-error
  case:
  - real/go-sdk-1-6
  - real/go-sdk-1-7
  - real/typescript-sdk-2
  reason: It gives the model the text of a tool's error as an ordinary result.
- rule: host/every-tool-reaches-model
  case: real/typescript-sdk-1
  reason: It does not offer the model the tool search, whose draft-07 schema comes from zod 3.
- rule: tools/accepts-legal-definitions
  case: real/typescript-sdk-1
  reason: It does not offer the model the tool search, whose draft-07 schema comes from zod 3.
- rule: host/lost-server-is-started-again
  case: host/server-is-started-again
  reason: It keeps offering the tools of a server that has exited, and each call fails.
