title: A client connects to a server that introduces itself with every member, and with unknown ones
since: 3
revisions: 2025-11-25..
transports: http
server:
  capabilities:
    experimental: { com.example/trial: { text: a, whole: 1, flag: true, list: [1, [a]], object: { a: {} } } }
    extensions: { com.example/extra: { level: 1 } }
    logging: { later: 1 }
    completions: { later: 1 }
    prompts: { listChanged: false, later: 1 }
    resources: { listChanged: false, subscribe: false, later: 1 }
    tools: { listChanged: false, later: 1 }
    tasks: { list: {}, cancel: {}, requests: { tools: { call: {}, later: {} }, later: {} }, later: {} }
    later: {}
  results:
    initialize:
      serverInfo: &info
        name: full
        title: Full
        version: "1"
        description: Has every member
        websiteUrl: https://server.invalid/
        icons: [{ src: "data:image/png;base64,AA==", mimeType: image/png, sizes: [any], theme: dark }]
        later: 1
      instructions: Be brief.
      _meta: { com.example/trace: a1 }
      later: 1
    server/discover:
      instructions: Be brief.
      ttlMs: 1
      cacheScope: public
      _meta: { io.modelcontextprotocol/serverInfo: *info, com.example/trace: a1 }
      later: 1
steps:
  - { do: call, as: call }
  - reply: {}
  - { await: call, returns: { ok: $present }, rule: &rule jsonrpc/ignores-unknown-members }
