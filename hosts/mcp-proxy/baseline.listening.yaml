# Findings that mcp-proctor excuses.
format: 1
known:
- rule: proxy/passes-cancellation
  case: proxy/cancellation
  reason: It drops cancellations.
- rule: proxy/passes-client-end
  case: proxy/client-leaves
  reason: It leaves a call running when its client ends the session.
- rule: proxy/passes-errors
  case: proxy/error
  reason: It turns an error into a result with isError, without its code and data.
- rule: proxy/passes-logs
  case: proxy/logs
  reason: It passes logging on as supported, and drops the messages.
- rule: proxy/passes-progress
  case:
  - proxy/progress
  - proxy/two-clients-progress
  reason: It answers with plain JSON, so it has no stream for the progress that it asks for.
