title: A cursor of the list of tasks goes back as it came
since: 2
revisions: 2025-11-25
client: { tasks: {} }
server:
  capabilities: { tools: {}, tasks: { list: {} } }
  hold: [tasks/list]
  results: { tasks/list: { tasks: [] } }
steps:
  - do: { request: { method: tasks/list } }
    as: listing
  - expect: { method: tasks/list }
    as: first-page
  - reply: { result: { nextCursor: " 007+/=%20é " } }
    to: first-page
  - await: listing
  - forbid: { method: tasks/list, params: { cursor: { $not: " 007+/=%20é " } } }
    rule: tasks/cursor-opaque
  - do: { request: { method: tasks/list, params: { cursor: " 007+/=%20é " } } }
