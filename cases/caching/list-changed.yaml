title: An announced change makes a fresh list stale
since: 2
revisions: 2026-07-28..
client: { notifications: true }
server:
  capabilities: { tools: {}, prompts: { listChanged: true } }
  hold: [subscriptions/listen]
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
        _meta: { io.modelcontextprotocol/subscriptionId: $listen.id }
    to: listen
  - await: listening
    returns: { ok: $present }
  - do: { request: { method: prompts/list } }
  - offer: { prompts: [{ name: new }] }
  - send: { method: notifications/prompts/list_changed, params: { _meta: { io.modelcontextprotocol/subscriptionId: $listen.id } } }
    to: listen
  - do: { notification: notifications/prompts/list_changed }
  - do: { request: { method: prompts/list } }
    as: again
  - await: again
    returns: { ok: { prompts: { $contains: { name: new } } } }
    rule: caching/notification-invalidates
  - reply: { result: { resultType: complete, _meta: { io.modelcontextprotocol/subscriptionId: $listen.id } } }
    to: listen
