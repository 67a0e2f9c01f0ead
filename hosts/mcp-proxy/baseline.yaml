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
- rule: http/reinitialize-after-404
  case:
  - recovery/get-draws-404
  - recovery/session-expires-twice
  - recovery/session-expires-two-requests
  reason: It keeps using the session id after a 404.
- rule: jsonrpc/error-code-and-data-reach-application
  case:
  - http/resume-many-times
  - recovery/error-details
  reason: It turns the error of a tool's call into a result.
- rule: jsonrpc/error-message-reaches-application
  case: recovery/handshake-error-message
  reason: When the server refuses initialize, it exits without passing the error on.
- rule: jsonrpc/matches-responses-by-id
  case: jsonrpc/other-id-on-stream
  reason: A response with another id on a call's stream makes it stop reading, and the call hangs.
- rule: lifecycle/lost-call-ends
  case: recovery/*
  reason: A call whose stream is gone waits on until its time limit.
- rule: http/parses-event-stream
  case: http/sse-byte-order-mark
  reason: It takes a byte order mark for part of the first field's name, and loses that event.
- rule: resources/uri-sent-unchanged
  case: resources/uri-not-normalised
  reason: It normalises an https URI before it passes it on.
- rule: http/error-ends-call
  case: real/*
  reason: A call hangs after a gateway's error page.
- rule: http/reinitialize-after-404
  case: real/*
  reason: It goes on with the dead session id.
- rule: jsonrpc/invalid-message-hangs-nothing
  case: http/response-with-other-id
  reason: A response with another id on a call's stream makes it stop reading, and the call hangs.
- rule: lifecycle/stays-usable
  case: http/response-draws-error
  reason: It can make no further call once its response has drawn 500.
- rule: meta/application-keys-sent
  case: meta/on-every-method
  reason: It drops the `_meta` of prompts/get.
