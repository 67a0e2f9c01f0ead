title: A tool on the second page reaches the model
since: 2
client: { model: true }
server:
  tools: [{ name: on_page_two, description: Stands on the second page., inputSchema: { type: object } }]
  pages: [{ items: 1, next: second }]
steps:
  - do: call
