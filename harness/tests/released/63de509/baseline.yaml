# Findings that mcp-proctor excuses. --update-baseline keeps reasons, but not comments.
format: 1
known:
- rule: roots/unsupported-is-32601
  case: roots/unsupported
  revision: "2025-11-25"
  reason: it has no roots, and refused with -32600 instead of -32601
