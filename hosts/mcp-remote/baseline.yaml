# Findings that mcp-proctor excuses. --update-baseline keeps reasons, but not comments.
format: 1
known:
- rule: http/delete-ends-session
  case: http/delete
  reason: It sends no DELETE when its client leaves.
