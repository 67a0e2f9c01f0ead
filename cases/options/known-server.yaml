title: A client that is given an earlier discovery connects without another
since: 3
revisions: 2026-07-28
transports: http
client:
  options:
    knownServer:
      resultType: complete
      supportedVersions: ["2099-01-01", "2026-07-28"]
      capabilities: { tools: {} }
      instructions: Be brief.
      ttlMs: 0
      cacheScope: private
      _meta: { io.modelcontextprotocol/serverInfo: &info { name: notes, version: "7" } }
steps:
  - { forbid: { method: server/discover }, rule: options/take-effect }
  - { do: call, rule: options/take-effect }
  - { do: { use: { option: serverDetails } }, as: details }
  - await: details
    returns: { ok: { protocolVersion: "2026-07-28", server: *info, instructions: Be brief., capabilities: { tools: {} } } }
    rule: options/take-effect
