# Findings that mcp-proctor excuses.
format: 1
known:
- rule: lifecycle/negotiated-capabilities-only
  case: lifecycle/tools-only
  reason: It lists prompts and resources that the server did not declare.
- rule: stdio/tolerates-stderr
  case: stdio/stderr-noise
  reason: It hangs when the server writes more to stderr than a pipe holds.
