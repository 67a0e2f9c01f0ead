title: After the server announces a change of its resources, the application gets the new list
since: 2
revisions: ..2025-11-25
after: [notification]
server:
  capabilities: { tools: {}, resources: { listChanged: true } }
steps:
  - do: { request: { method: resources/list } }
  - do: call
    as: call
  - offer: { resources: [{ uri: "proctor://new", name: new }] }
  - send: { method: notifications/resources/list_changed }
    as: change
  - reply: {}
  - await: call
  - do: { request: { method: resources/list } }
  - expect: { method: resources/list }
    since: change
    rule: resources/list-is-current
  - do: call
  - do: { request: { method: resources/list } }
    as: listing
  - await: listing
    returns: { ok: { resources: { $contains: { name: new } } } }
    rule: resources/list-is-current
