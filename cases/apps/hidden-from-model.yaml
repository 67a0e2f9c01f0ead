title: A tool that is only for a page is kept from the model
since: 3
revisions: 2025-06-18..
client: { model: true, extensions: [apps] }
server:
  tools:
    - { name: show_chart, inputSchema: { type: object }, _meta: { ui: { visibility: [model, app] } } }
    - { name: refresh_chart, inputSchema: { type: object }, _meta: { ui: { visibility: [app] } } }
    - { name: explain_chart, inputSchema: { type: object }, _meta: { ui: { visibility: [model] } } }
steps:
  - do: { request: { params: { name: show_chart, arguments: {} } } }
