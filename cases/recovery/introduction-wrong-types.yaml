title: Connecting ends although each member of the server's introduction has a wrong type
since: 3
revisions: 2025-11-25
transports: http
breaks: it introduces itself with a result that does not fit the schema
ends: true
client: { errors: true }
server:
  results:
    initialize:
      capabilities:
        experimental: { a: 1 }
        extensions: { a: 1 }
        logging: 1
        completions: 1
        prompts: { listChanged: [] }
        resources: { listChanged: [], subscribe: [] }
        tools: { listChanged: [] }
        tasks: { list: 1, cancel: 1, requests: { tools: { call: 1 } } }
      serverInfo: { name: 1, title: 1, version: 1, description: 1, websiteUrl: 1, icons: 1 }
      instructions: 1
steps:
  - { do: connect, as: connecting }
  - await: connecting
    returns: { $either: [{ ok: $present }, { error: $present }] }
    rule: jsonrpc/invalid-message-hangs-nothing
