# Findings that mcp-proctor excuses.
format: 1
known:
- rule: proxy/passes-large-messages
  case: proxy/large-messages
  reason: It refuses a call of 150 kB.
