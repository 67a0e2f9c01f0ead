# Findings that mcp-proctor excuses.
format: 1
known:
- rule: cancellation/names-own-request
  case:
  - cancellation/by-notification-over-http
  - proxy/cancellation
  reason: It passes a cancellation on with its client's id, which the server never saw.
- rule: elicitation/at-least-one-mode
  case: elicitation/*
  reason: It declares its client's elicitation, and refuses every request.
- rule: elicitation/undeclared-mode-is-32602
  case: elicitation/url-undeclared
  reason: It refuses every request with -32601.
- rule: http/delete-ends-session
  case: http/delete
  reason: It sends no DELETE when its client leaves.
- rule: http/reinitialize-after-404
  case: http/session-expiry
  reason: It keeps its session id after a 404.
- rule: proxy/passes-cancellation
  case: proxy/cancellation
  reason: It passes a cancellation on with its client's id, which the server never saw.
- rule: proxy/passes-list-changes
  case: proxy/list-changes
  reason: It passes listChanged on as supported, and drops the notification.
- rule: proxy/passes-logs
  case: proxy/logs
  reason: It passes logging on as supported, and drops the messages.
- rule: proxy/passes-progress
  case: proxy/progress
  reason: It asks for progress, and drops it.
- rule: proxy/passes-server-requests
  case:
  - proxy/elicitation
  - proxy/roots
  reason: It refuses every request with -32601.
- rule: roots/declared-is-served
  case:
  - ping/with-reserved-meta
  - roots/*
  reason: It declares its client's roots, and refuses to list them.
- rule: sampling/declared-is-served
  case:
  - proxy/*
  - sampling/*
  - tasks/*
  reason: It declares its client's sampling, and refuses every request.
- rule: sampling/rejection-is-minus-one
  case: sampling/user-rejects
  reason: It refuses every request with -32601.
- rule: elicitation/at-least-one-mode
  case:
  - callbacks/form
  - callbacks/form-members
  - callbacks/url
  reason: It declares its client's elicitation, and then refuses it.
- rule: elicitation/undeclared-mode-is-32602
  case: elicitation/form-undeclared
  reason: It answers every elicitation with -32601.
- rule: http/reinitialize-after-404
  case:
  - recovery/get-draws-404
  - recovery/roots-in-new-session
  - recovery/session-expires-twice
  - recovery/session-expires-two-requests
  reason: It keeps using the session id after a 404.
- rule: jsonrpc/error-code-and-data-reach-application
  case:
  - recovery/error-details
  - recovery/error-details-with-status
  reason: It replaces an error's code with -32000.
- rule: jsonrpc/error-message-reaches-application
  case: recovery/handshake-error-message
  reason: When the server refuses initialize, it exits without passing the error on.
- rule: jsonrpc/failure-spares-other-calls
  case: cancellation/one-of-two
  reason: It passes a cancellation on without translating its id, so it names another call.
- rule: jsonrpc/request-reaches-callback
  case:
  - callbacks/form
  - callbacks/form-members
  - callbacks/sampling-*
  - callbacks/url
  reason: It answers the server's requests itself, so they never reach its client.
- rule: lifecycle/lost-call-ends
  case: recovery/*
  reason: A call whose stream is gone waits on until its time limit.
- rule: sampling/declared-is-served
  case:
  - callbacks/ping
  - callbacks/sampling-*
  reason: It declares its client's sampling, and then refuses it.
- rule: http/reconnects-after-server-close
  case: http/resume-twice
  reason: It forgets the last event id when a resumed stream ends without an event.
- rule: jsonrpc/answer-as-given
  case:
  - callbacks/form-answer-lists
  - callbacks/form-answers
  reason: It declares its client's elicitation, and then refuses it.
- rule: http/reinitialize-after-404
  case: real/*
  revision: "2025-11-25"
  reason: It goes on with the dead session id.
- rule: http/no-needless-resumption
  case: recovery/nothing-to-resume
  reason: It resumes a stream that has brought an error.
