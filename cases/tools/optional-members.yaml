title: A tool with every optional member, and some that no revision defines, is listed
since: 2
after: [tools/list]
server:
  tools:
    - name: described
      title: A described tool
      description: { $text: 5000 }
      inputSchema: { type: object }
      annotations: { title: Described, readOnlyHint: true, destructiveHint: false, exampleHint: 1 }
      icons: [{ src: "data:image/png;base64,AA==", mimeType: image/png, sizes: [48x48, any], theme: dark }]
      _meta: { com.example/owner: { team: null } }
      example: { added: later }
steps:
  - do: { request: { method: tools/list } }
    as: listing
  - await: listing
    returns: { ok: { tools: { $contains: { name: described } } } }
    rule: tools/accepts-legal-definitions
