title: Tools whose names are awkward but legal are listed, and called by those names
since: 2
after: [tools/list]
server:
  tools:
    - { name: admin.users-list_v2, inputSchema: { type: object } }
    - { name: 2fa__check, inputSchema: { type: object } }
    - { name: constructor, inputSchema: { type: object } }
    - { name: { $text: 128 }, inputSchema: { type: object } }
steps:
  - do: { request: { method: tools/list } }
    as: listing
  - await: listing
    returns:
      ok:
        tools:
          $all:
            - $contains: { name: admin.users-list_v2 }
            - $contains: { name: 2fa__check }
            - $contains: { name: constructor }
            - $contains: { name: { $text: 128 } }
    rule: tools/accepts-legal-definitions
  - do: { request: { params: { name: admin.users-list_v2, arguments: {} } } }
    as: call
  - expect: { method: tools/call, params: { name: admin.users-list_v2 } }
    rule: tools/called-by-listed-name
