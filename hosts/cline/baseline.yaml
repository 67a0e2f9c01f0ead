# Findings that mcp-proctor excuses.
format: 1
known:
- rule: cancellation/only-in-flight
  case: real/*
  reason: When it aborts a run after three failed calls, it also cancels the calls that were already answered.
- rule: cancellation/only-in-flight
  case: cancellation/after-result
  flaky: true
  reason: When its user interrupts a turn, it sometimes cancels a call whose result it has given to the model.
- rule: host/changed-list-reaches-next-prompt
  case: host/next-prompt
  reason: It does not list the tools again after notifications/tools/list_changed, even at the next prompt.
- rule: host/every-page-reaches-model
  case: host/second-page
  reason: It ignores nextCursor.
- rule: host/instructions-reach-model
  case:
  - host/instructions
  - jsonrpc/full-introduction
  - lifecycle/rich-server
  reason: It does not give the model the server's instructions.
- rule: http/delete-ends-session
  revision:
  - "2025-03-26"
  - "2025-11-25"
  reason: It exits without a DELETE.
- rule: http/reconnects-after-server-close
  case: http/resume-twice
  reason: It forgets the last event id when a resumed stream ends without an event.
- rule: http/reinitialize-after-404
  case: host/lost-session
  reason: After a 404 it keeps the lost session's id, and does not initialize again.
- rule: jsonrpc/answers-every-request
  case:
  - roots/server-cannot-widen
  - roots/unsupported
  - sampling/unsupported
  revision: "2024-11-05"
  reason: On stdio it does not answer the server's requests.
- rule: jsonrpc/unknown-method-is-32601
  case: roots/unknown-method
  revision: "2024-11-05"
  reason: On stdio it does not answer a request with an unknown method.
- rule: lifecycle/lost-call-ends
  case: recovery/*
  revision: "2025-11-25"
  reason: A call whose stream is gone waits on until its time limit.
- rule: ping/answers-promptly
  case: ping/answered
  revision: "2024-11-05"
  reason: On stdio it does not answer a ping.
- rule: stdio/only-mcp-on-stdin
  case:
  - host/server-is-down
  - lifecycle/handshake-refused
  - recovery/server-leaves-handshake
  revision: "2024-11-05"
  reason: When the handshake fails, it starts the server again and writes a Content-Length header before its message.
- rule: http/no-needless-resumption
  case: recovery/nothing-to-resume
  reason: It resumes a stream that has brought an error.
