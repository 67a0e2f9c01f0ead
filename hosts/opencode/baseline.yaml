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
- rule: host/content-reaches-model
  case: host/content
  reason: A resource link does not reach the model.
- rule: host/error-is-told-as-error
  case: host/tool-error
  reason: It gives the model the text of a tool's error as an ordinary result.
- rule: host/every-tool-reaches-model
  case: host/tool-names
  reason: Of two tools whose names become equal when it rewrites them, the model gets one.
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
