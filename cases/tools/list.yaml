title: The tools are listed, and one is called with no arguments
since: 2
probe: tools/list
server:
  tools: [{ name: now, inputSchema: { type: object } }]
steps:
  - do: { request: { method: tools/list } }
    as: listing
  - await: listing
    returns: { ok: { tools: { $contains: { name: now } } } }
    rule: lifecycle/base-protocol-supported
  - do: { request: { params: { name: now } } }
