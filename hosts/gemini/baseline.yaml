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
