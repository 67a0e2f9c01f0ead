title: A list of tools in three pages is read to its end, or handed over with its cursor
since: 2
probe: pages
after: [tools/list]
server:
  tools: [{ $many: 5, of: { name: "tool_{n}", inputSchema: { type: object } } }]
  pages: [{ items: 2, next: second }, { items: 2, next: third }]
steps:
  - do: { request: { method: tools/list } }
    rule: pagination/paged-and-unpaged
  - do: call
