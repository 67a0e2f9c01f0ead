title: Discovery ends when the MCP URL ends in a query and the challenge names no metadata
since: 3
revisions: 2026-07-28
transports: [http]
client: { errors: true, urlSuffix: "?tenant=a" }
auth:
  guardsOnlyCalls: true
  challenge: Bearer realm="mcp"
steps:
  - reach: refused-call
