title: No task is asked of a server that declares none, whatever its tool says
since: 2
revisions: 2025-11-25
client: { tasks: {} }
server:
  capabilities: { tools: {} }
  tools: [{ name: report, inputSchema: { type: object }, execution: { taskSupport: optional } }]
steps:
  - do: { request: { method: tools/list } }
  - do: { request: { params: { name: report, arguments: {} } } }
