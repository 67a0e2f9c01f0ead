# Findings that mcp-proctor excuses.
format: 1
known:
- rule: http/delete-ends-session
  case: http/delete
  reason: It sends no DELETE when its client leaves.
