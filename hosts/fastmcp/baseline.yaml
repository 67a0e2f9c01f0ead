# Findings that mcp-proctor excuses.
format: 1
known:
- rule: mrtr/retry-has-new-id
  case:
  - proxy/elicitation
  - proxy/sampling
  revision: "2026-07-28"
  reason: It gives every call the id 1, also the retry after input_required.
- rule: proxy/passes-errors
  case: proxy/error
  reason: It turns a JSON-RPC error into a result with isError, and drops the code and data.
- rule: proxy/passes-logs
  case: proxy/logs
  reason: It turns a log message's data into a JSON string, and wraps that in an object with msg and extra.
- rule: proxy/offers-every-tool
  case: proxy/server-names-collide
  reason: Of two servers' tools whose names become equal once it adds the servers' names, it lists the first.
