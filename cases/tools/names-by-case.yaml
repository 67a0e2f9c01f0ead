title: Tools whose names differ only in case are two tools
since: 2
revisions: 2025-11-25..
after: [tools/list]
server:
  tools:
    - { name: getUser, inputSchema: { type: object } }
    - { name: getuser, inputSchema: { type: object } }
steps:
  - do: { request: { method: tools/list } }
    as: listing
  - await: listing
    returns: { ok: { tools: { $all: [{ $contains: { name: getUser } }, { $contains: { name: getuser } }] } } }
    rule: tools/names-case-sensitive
  - do: { request: { params: { name: getUser, arguments: {} } } }
    as: call
  - expect: { method: tools/call, params: { name: getUser } }
    rule: tools/names-case-sensitive
