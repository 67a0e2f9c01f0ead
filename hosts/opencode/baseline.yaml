# Findings that mcp-proctor excuses.
format: 1
known:
- rule: cancellation/only-in-flight
  reason: It cancels every call after its answer, and uses the result.
- rule: http/delete-ends-session
  transport: http
  reason: It exits without a DELETE.
- rule: http/reads-media-types
  case:
  - http/media-type-json
  - http/media-type-stream
  reason: It refuses media types that are not in lower case.
- rule: stdio/tolerates-stderr
  case: stdio/stderr-noise
  reason: It hangs at the second call when the server writes much to stderr.
