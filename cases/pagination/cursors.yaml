title: Cursors go back as they came, whatever they look like
since: 2
after: [pages]
server:
  tools: [{ $many: 6, of: { name: "tool_{n}", inputSchema: { type: object } } }]
  pages:
    - { items: 1, next: " eyJwIjoyfQ+/== %20é " }
    - { items: 1, next: "007" }
    - { items: 1, next: "0" }
    - { items: 1, next: "null" }
    - { items: 1, next: '{ "page": 1.0 }' }
steps:
  - do: { request: { method: tools/list } }
  # A client that hands over one page at a time is given the cursor by its application.
  - do: { request: { method: tools/list, params: { cursor: " eyJwIjoyfQ+/== %20é " } } }
    optional: true
