# Findings that mcp-proctor excuses. --update-baseline keeps reasons, but not comments.
format: 1
known:
- rule: cancellation/stdio-by-notification
  case: cancellation/by-notification
  reason: It never sends notifications/cancelled.
- rule: http/cancel-by-notification
  case: cancellation/by-notification-over-http
  reason: It never sends notifications/cancelled.
- rule: http/reconnects-after-server-close
  case: http/resume
  reason: It does not resume a stream that the server closed.
- rule: http/reinitialize-after-404
  case: http/session-expiry
  reason: After a 404 for its session, it sends no new initialize.
- rule: http/relist-after-header-mismatch
  case: http/header-mismatch
  reason: It gives up after -32020.
- rule: jsonrpc/receives-batches
  case: jsonrpc/batch
  reason: It does not serve batches.
- rule: jsonrpc/unknown-result-type-is-invalid
  case: jsonrpc/result-type-unknown
  reason: It hands a result of unknown type to the application as a success.
- rule: lifecycle/cancel-on-timeout
  case:
  - cancellation/on-timeout-stdio
  - lifecycle/cancel-on-timeout
  reason: It sends no notifications/cancelled when a call times out.
- rule: stdio/shutdown-closes-stdin-first
  case: stdio/shutdown
  reason: It signals the server without closing its stdin.
- rule: stdio/shutdown-term-then-kill
  case: stdio/shutdown-lingering
  reason: It never kills a server that ignores the signal.
