# Findings that mcp-proctor excuses.
format: 1
known:
- rule: lifecycle/negotiated-capabilities-only
  case: lifecycle/tools-only
  reason: It lists prompts and resources that the server did not declare.
- rule: stdio/tolerates-stderr
  case: stdio/stderr-noise
  reason: It hangs when the server writes more to stderr than a pipe holds.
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
- rule: host/protocol-error-reaches-model
  case: real/agentgateway
  reason: It takes a JSON-RPC error with HTTP 500 for a failed connection, and does not give the model the error's message.
- rule: cancellation/ignores-late-response
  case: cancellation/late-response
  reason: A late response makes it take the server for disconnected, and it refuses the next call as not registered.
- rule: host/changed-list-reaches-next-prompt
  case: host/next-prompt
  reason: It does not list the tools again after notifications/tools/list_changed, even at the next prompt.
- rule: host/prompt-reaches-model
  case: host/prompt
  reason: Of a prompt's messages it gives the model only the first.
