title: An empty cursor means that there is another page
since: 2
after: [pages]
server:
  tools: [{ name: last, inputSchema: { type: object } }]
  pages: [{ items: 1, next: "" }]
steps:
  - do: { request: { method: tools/list } }
