# Findings that mcp-proctor excuses. --update-baseline keeps reasons, but not comments.
format: 1
known:
- rule: cancellation/never-initialize
  case: lifecycle/handshake-timeout
  transport: stdio
  reason: It cancels an initialize that times out.
- rule: cancellation/only-in-flight
  case: cancellation/after-result
  reason: An abort signal cancels its call even after that has returned.
- rule: http/reinitialize-after-404
  case: http/session-expiry
  reason: After a 404 for its session, it sends no new initialize.
- rule: jsonrpc/receives-batches
  case: jsonrpc/batch
  reason: It does not serve batches.
- rule: roots/check-accessible-first
  case: roots/bad-missing-directory
  reason: It lists a directory that does not exist, if the application hands it one.
- rule: roots/guard-path-traversal
  case:
  - roots/bad-traversal
  - roots/bad-traversal-encoded
  reason: It passes on `..` segments unchecked.
- rule: roots/uri-is-file
  case:
  - roots/bad-bare-path
  - roots/bad-root-added
  - roots/bad-scheme
  reason: It passes on other schemes and bare paths unchecked.
- rule: sampling/missing-tool-result-is-32602
  case: sampling/tool-result-missing
  reason: It does not check that each tool use has a result.
- rule: sampling/mixed-tool-result-is-32602
  case: sampling/tool-result-mixed
  reason: It does not check that tool results stand alone.
- rule: sampling/undeclared-tools-is-error
  case: sampling/tools-undeclared
  reason: It serves a request with tools without having declared sampling.tools.
