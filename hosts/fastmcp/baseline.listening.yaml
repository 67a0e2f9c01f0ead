# Findings that mcp-proctor excuses.
format: 1
known:
- rule: proxy/passes-errors
  case: proxy/error
  reason: It turns a JSON-RPC error into a result with isError, and drops the code and data.
- rule: proxy/passes-logs
  case: proxy/logs
  reason: It turns a log message's data into a JSON string, and wraps that in an object with msg and extra.
- rule: proxy/offers-every-tool
  case: proxy/server-names-collide
  reason: Of two servers' tools whose names become equal once it adds the servers' names, it lists the first.
- rule: proxy/keeps-clients-apart
  case: proxy/two-clients-roots
  reason: Its clients share one session with a stdio server, and a request for roots goes to the first, whoever has made the call.
- rule: proxy/token-not-passed-through
  case: proxy/client-token
  reason: It copies its client's Authorization header into every request to the server.
- rule: proxy/passes-server-requests
  case:
  - proxy/elicitation
  - proxy/sampling
  revision: "2025-11-25"
  reason: With one stdio server, it answers sampling and elicitation with -32603, saying that it has no channel to its client.
- rule: proxy/passes-list-changes
  case: proxy/list-changes
  reason: It declares listChanged to its client, and drops the server's notification.
- rule: roots/notify-on-change
  case: roots/list-changed
  reason: It declares roots.listChanged to the server, and does not pass its client's notification on.
