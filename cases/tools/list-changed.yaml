title: After the server announces a change of its tools, the application gets the new list
since: 2
revisions: ..2025-11-25
after: [tools/list, notification]
server:
  capabilities: { tools: { listChanged: true } }
  tools: [{ name: log_in, inputSchema: { type: object } }]
steps:
  - do: { request: { method: tools/list } }
  - do: call
    as: call
  - offer: { tools: [{ name: log_out, inputSchema: { type: object } }] }
  - send: { method: notifications/tools/list_changed }
    as: change
  - reply: {}
  - await: call
  # A client may list again when it is told, a little later, or only when it is asked.
  - do: { request: { method: tools/list } }
  - expect: { method: tools/list }
    since: change
    rule: tools/list-is-current
  - do: call
  - do: { request: { method: tools/list } }
    as: listing
  - await: listing
    returns: { ok: { tools: { $all: [{ $contains: { name: log_out } }, { $not: { $contains: { name: log_in } } }] } } }
    rule: tools/list-is-current
