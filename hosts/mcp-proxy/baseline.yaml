# Findings that mcp-proctor excuses.
format: 1
known:
- rule: http/cancel-by-notification
  case: cancellation/by-notification-over-http
  reason: It drops cancellations.
- rule: http/error-ends-call
  case: http/error-page
  reason: A call hangs after an HTTP error page.
- rule: http/reads-media-types
  case: http/media-type-stream
  reason: A call hangs when the media type is spelt Text/Event-Stream.
- rule: http/reinitialize-after-404
  case: http/session-expiry
  reason: It keeps its session id after a 404.
- rule: jsonrpc/unknown-method-is-32601
  case: roots/unknown-method
  reason: It answers an unknown method with -32602.
- rule: proxy/passes-cancellation
  case: proxy/cancellation
  reason: It drops cancellations.
- rule: proxy/passes-errors
  case: proxy/error
  reason: It turns an error into a result with isError, without its code and data.
- rule: proxy/passes-logs
  case: proxy/logs
  reason: It passes logging on as supported, and drops the messages.
- rule: roots/unsupported-is-32601
  case:
  - roots/served-is-declared
  - roots/server-cannot-widen
  - roots/unsupported
  reason: It has no roots, and refuses with -32600.
