title: Pages may be large, short or empty in any order
since: 2
after: [pages]
server:
  tools: [{ $many: 120, of: { name: "tool_{n}", inputSchema: { type: object } } }]
  pages: [{ items: 0, next: a }, { items: 110, next: b }, { items: 1, next: c }, { items: 0, next: d }]
steps:
  - do: { request: { method: tools/list } }
    rule: pagination/no-fixed-page-size
