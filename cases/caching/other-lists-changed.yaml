title: Announced changes make fresh lists of tools, resources and templates stale
since: 3
revisions: 2026-07-28..
client: { notifications: true }
server:
  capabilities: { tools: { listChanged: true }, resources: { listChanged: true } }
  hold: [subscriptions/listen]
  results:
    tools/list: { ttlMs: 60000 }
    resources/list: { ttlMs: 60000, cacheScope: public }
    resources/templates/list: { ttlMs: 60000 }
steps:
  - do: { listen: &filter { toolsListChanged: true, resourcesListChanged: true } }
    as: listening
  - expect: { method: subscriptions/listen }
    as: listen
    until: listening
  - send:
      method: notifications/subscriptions/acknowledged
      params: { notifications: *filter, _meta: &subscription { io.modelcontextprotocol/subscriptionId: $listen.id } }
    to: listen
  - await: listening
    returns: { ok: $present }
  - do: { request: { method: tools/list } }
  - offer: { tools: [{ name: new, inputSchema: { type: object } }] }
  - send: { method: notifications/tools/list_changed, params: { _meta: *subscription } }
    to: listen
  - do: { notification: notifications/tools/list_changed }
  - do: { request: { method: tools/list } }
    as: tools
  - await: tools
    returns: { ok: { tools: { $contains: { name: new } } } }
    rule: caching/notification-invalidates
  - do: { request: { method: resources/list } }
  - do: { request: { method: resources/templates/list } }
  - offer: { resources: [{ name: new, uri: "proctor://new" }], templates: [{ name: new, uriTemplate: "proctor://{new}" }] }
  - send: { method: notifications/resources/list_changed, params: { _meta: *subscription } }
    to: listen
  - do: { notification: notifications/resources/list_changed }
  - do: { request: { method: resources/list } }
    as: resources
  - await: resources
    returns: { ok: { resources: { $contains: { name: new } } } }
    rule: caching/notification-invalidates
  - do: { request: { method: resources/templates/list } }
    as: templates
  - await: templates
    returns: { ok: { resourceTemplates: { $contains: { name: new } } } }
    rule: caching/notification-invalidates
  - reply: { result: { resultType: complete, _meta: *subscription } }
    to: listen
