title: A listing that a change has overtaken is not cached
since: 3
revisions: 2026-07-28..
client: { notifications: true }
server:
  capabilities: { tools: {}, prompts: { listChanged: true } }
  hold: [subscriptions/listen, prompts/list]
  results: { prompts/list: { ttlMs: 60000 } }
steps:
  - do: { listen: { promptsListChanged: true } }
    as: listening
  - expect: { method: subscriptions/listen }
    as: listen
    until: listening
  - send:
      method: notifications/subscriptions/acknowledged
      params:
        notifications: { promptsListChanged: true }
        _meta: &meta { io.modelcontextprotocol/subscriptionId: $listen.id }
    to: listen
  - await: listening
    returns: { ok: $present }
  - do: { request: { method: prompts/list } }
    as: first
  - expect: { method: prompts/list }
    as: listing
    until: first
  - send: { method: notifications/prompts/list_changed, params: { _meta: *meta } }
    to: listen
  - do: { notification: notifications/prompts/list_changed }
  - reply: {}
    to: listing
  - await: first
  - offer: { prompts: [{ name: new }] }
  - do: { request: { method: prompts/list } }
    as: again
  - await: again
    returns: { ok: { prompts: { $contains: { name: new } } } }
    rule: caching/notification-invalidates
  - reply: { result: { resultType: complete, _meta: *meta } }
    to: listen
