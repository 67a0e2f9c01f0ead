title: A tool that says nothing of tasks is called without one
since: 2
revisions: 2025-11-25
client: { tasks: {} }
server:
  capabilities: { tools: {}, tasks: { requests: { tools: { call: {} } } } }
  tools: [{ name: report, inputSchema: { type: object }, execution: { taskSupport: required } }]
steps:
  - do: { request: { method: tools/list } }
  - do: call
