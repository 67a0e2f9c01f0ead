title: A server that declares every capability, and says all that it may about itself, is connected to
since: 2
server:
  capabilities:
    tools: { listChanged: false }
    prompts: { listChanged: false }
    resources: { subscribe: false, listChanged: false }
    logging: {}
    completions: {}
    experimental: { com.example/feature: { level: 1 } }
    extensions: { com.example/extension: {} }
  results:
    initialize:
      instructions: "Grüße.\nAdd with add_numbers."
      serverInfo: { name: mcp-proctor, version: "", title: MCP proctor, description: A test, icons: [] }
    server/discover: { instructions: "Grüße.\nAdd with add_numbers." }
steps:
  - do: call
