title: After the server announces a change of its prompts, the application gets the new list
since: 2
revisions: ..2025-11-25
after: [notification]
server:
  capabilities: { tools: {}, prompts: { listChanged: true } }
steps:
  - do: { request: { method: prompts/list } }
  - do: call
    as: call
  - offer: { prompts: [{ name: new }] }
  - send: { method: notifications/prompts/list_changed }
    as: change
  - reply: {}
  - await: call
  - do: { request: { method: prompts/list } }
  - expect: { method: prompts/list }
    since: change
    rule: prompts/list-is-current
  - do: call
  - do: { request: { method: prompts/list } }
    as: listing
  - await: listing
    returns: { ok: { prompts: { $contains: { name: new } } } }
    rule: prompts/list-is-current
