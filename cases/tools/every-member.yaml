title: Every member of a tool's definition reaches the application
since: 3
revisions: 2025-11-25..
after: [tools/list]
server:
  tools:
    - &tool
      name: described
      title: A described tool
      description: Has every member.
      inputSchema: { type: object, properties: { city: { type: string } }, required: [city] }
      outputSchema: { type: object, properties: { rain: { type: number } }, required: [rain] }
      annotations: { title: Shown, readOnlyHint: true, destructiveHint: false, idempotentHint: true, openWorldHint: false }
      icons: [{ src: "data:image/png;base64,AA==", mimeType: image/png, sizes: [48x48], theme: light }]
      _meta: { com.example/owner: blue }
steps:
  - do: { request: { method: tools/list } }
    as: listing
  - await: listing
    returns: { ok: { tools: [{}, *tool] } }
    rule: jsonrpc/keeps-defined-members
