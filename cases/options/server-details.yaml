title: The application can read what the server has said of itself
since: 3
revisions: 2025-11-25..
transports: http
server:
  capabilities: { tools: { listChanged: true }, logging: {} }
  results:
    initialize: { instructions: Be brief., serverInfo: &info { name: notes, title: Notes, version: "7" } }
    server/discover: { instructions: Be brief., _meta: { io.modelcontextprotocol/serverInfo: *info } }
steps:
  - { do: { use: { option: serverDetails } }, as: details }
  - await: details
    returns: { ok: { server: *info, instructions: Be brief., capabilities: { tools: { listChanged: true }, logging: {} } } }
    rule: options/take-effect
