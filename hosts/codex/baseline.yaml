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
