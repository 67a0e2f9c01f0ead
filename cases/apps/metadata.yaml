title: A tool's page and its policy reach the application
since: 3
revisions: 2025-06-18..
after: [tools/list]
server:
  tools:
    - name: show_chart
      inputSchema: { type: object }
      _meta: &tool { ui: { resourceUri: "ui://proctor/chart", visibility: [model, app] } }
  contents:
    - &page
      uri: ui://proctor/chart
      mimeType: text/html;profile=mcp-app
      text: <!DOCTYPE html><title>Chart</title>
      _meta: { ui: { csp: { connectDomains: ["https://example.com"] }, prefersBorder: false } }
steps:
  - do: { request: { method: tools/list } }
    as: listing
  - await: listing
    returns: { ok: { tools: { $contains: { name: show_chart, _meta: *tool } } } }
    rule: apps/metadata-reaches-application
  - do: { request: { method: resources/read, params: { uri: "ui://proctor/chart" } } }
    as: reading
  - await: reading
    returns: { ok: { contents: [*page] } }
    rule: apps/metadata-reaches-application
