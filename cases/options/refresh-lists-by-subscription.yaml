title: A client that refreshes its lists subscribes to their changes
since: 3
revisions: 2026-07-28..
transports: http
client: { options: { refreshLists: true } }
server:
  capabilities: { tools: { listChanged: true }, prompts: { listChanged: true }, resources: { listChanged: true } }
  hold: [subscriptions/listen]
steps:
  - { do: connect, as: connecting }
  - expect:
      method: subscriptions/listen
      params:
        notifications: &all { toolsListChanged: true, promptsListChanged: true, resourcesListChanged: true }
    as: listen
    rule: options/take-effect
  - send:
      method: notifications/subscriptions/acknowledged
      params: { notifications: *all, _meta: &subscription { io.modelcontextprotocol/subscriptionId: $listen.id } }
    to: listen
  - { await: connecting, returns: { ok: $present }, rule: options/take-effect }
  - offer: { tools: [{ name: added, inputSchema: { type: object } }] }
  - send: { method: notifications/tools/list_changed, params: { _meta: *subscription } }
    to: listen
  - { do: { use: { option: refreshLists, with: tools } }, as: tools }
  - { await: tools, returns: { ok: { tools: { $contains: { name: added } } } }, rule: options/take-effect }
  - offer: { prompts: [{ name: added }] }
  - send: { method: notifications/prompts/list_changed, params: { _meta: *subscription } }
    to: listen
  - { do: { use: { option: refreshLists, with: prompts } }, as: prompts }
  - { await: prompts, returns: { ok: { prompts: { $contains: { name: added } } } }, rule: options/take-effect }
  - offer: { resources: [{ name: added, uri: "proctor://added" }] }
  - send: { method: notifications/resources/list_changed, params: { _meta: *subscription } }
    to: listen
  - { do: { use: { option: refreshLists, with: resources } }, as: resources }
  - { await: resources, returns: { ok: { resources: { $contains: { name: added } } } }, rule: options/take-effect }
