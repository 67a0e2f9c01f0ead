title: An application that follows cursors gets every page
since: 2
client: { proxy: true }
server:
  tools: [{ $many: 4, of: { name: "tool_{n}", inputSchema: { type: object } } }]
  pages: [{ items: 2, next: "a+b/c= d" }, { items: 2, next: "2" }]
steps:
  - do: { request: { method: tools/list } }
    as: listing
  - await: listing
    returns: { ok: { tools: { $all: [{ $contains: { name: tool_2 } }, { $contains: { name: tool_4 } }] } } }
    rule: pagination/paged-and-unpaged
