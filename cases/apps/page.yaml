title: A host with Apps reads the page of the tool that is called
since: 3
revisions: 2025-06-18..
client: { model: true, extensions: [apps] }
server:
  tools:
    - name: show_chart
      inputSchema: { type: object }
      _meta: { ui: { resourceUri: "ui://proctor/chart", visibility: [model, app] } }
  contents:
    - uri: ui://proctor/chart
      mimeType: text/html;profile=mcp-app
      text: <!DOCTYPE html><title>Chart</title>
      _meta: { ui: { csp: { connectDomains: ["https://example.com"] }, prefersBorder: false } }
steps:
  - do: connect
    as: connecting
  - do: { request: { params: { name: show_chart, arguments: {} } } }
  - expect: { method: resources/read, params: { uri: "ui://proctor/chart" } }
    since: connecting
    rule: apps/page-is-read
