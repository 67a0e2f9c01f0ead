title: A subscription gets each kind of notification that it has asked for, also a second time
since: 3
revisions: 2026-07-28..
transports: [http]
client: { notifications: true }
server:
  capabilities:
    tools: { listChanged: true }
    prompts: { listChanged: true }
    resources: { listChanged: true, subscribe: true }
  hold: [subscriptions/listen, subscriptions/listen, subscriptions/listen]
steps:
  - { do: { listen: { toolsListChanged: true } }, as: tools }
  - { expect: { method: subscriptions/listen }, as: tools-listen, until: tools }
  - send:
      method: notifications/subscriptions/acknowledged
      params:
        notifications: { toolsListChanged: true }
        _meta: { io.modelcontextprotocol/subscriptionId: $tools-listen.id }
    to: tools-listen
  - { await: tools, returns: { ok: $present } }
  - send:
      method: notifications/tools/list_changed
      params: { _meta: { io.modelcontextprotocol/subscriptionId: $tools-listen.id } }
    to: tools-listen
  - { do: { notification_of: { subscription: tools, method: notifications/tools/list_changed } }, as: tools-changed }
  - { await: tools-changed, returns: { ok: $present }, rule: subscriptions/routes-by-id }
  - { do: { listen: { promptsListChanged: true } }, as: prompts }
  - { expect: { method: subscriptions/listen }, as: prompts-listen, until: prompts }
  - send:
      method: notifications/subscriptions/acknowledged
      params:
        notifications: { promptsListChanged: true }
        _meta: { io.modelcontextprotocol/subscriptionId: $prompts-listen.id }
    to: prompts-listen
  - { await: prompts, returns: { ok: $present } }
  - send:
      method: notifications/prompts/list_changed
      params: { _meta: { io.modelcontextprotocol/subscriptionId: $prompts-listen.id } }
    to: prompts-listen
  - do: { notification_of: { subscription: prompts, method: notifications/prompts/list_changed } }
    as: prompts-changed
  - { await: prompts-changed, returns: { ok: $present }, rule: subscriptions/routes-by-id }
  - { do: { listen: { resourcesListChanged: true } }, as: resources }
  - { expect: { method: subscriptions/listen }, as: resources-listen, until: resources }
  - send:
      method: notifications/subscriptions/acknowledged
      params:
        notifications: { resourcesListChanged: true }
        _meta: { io.modelcontextprotocol/subscriptionId: $resources-listen.id }
    to: resources-listen
  - { await: resources, returns: { ok: $present } }
  - send:
      method: notifications/resources/list_changed
      params: { _meta: { io.modelcontextprotocol/subscriptionId: $resources-listen.id } }
    to: resources-listen
  - do: { notification_of: { subscription: resources, method: notifications/resources/list_changed } }
    as: resources-changed
  - { await: resources-changed, returns: { ok: $present }, rule: subscriptions/routes-by-id }
  - send:
      method: notifications/tools/list_changed
      params: { _meta: { io.modelcontextprotocol/subscriptionId: $tools-listen.id } }
    to: tools-listen
  - { do: { notification_of: { subscription: tools, method: notifications/tools/list_changed } }, as: changed-again }
  - { await: changed-again, returns: { ok: $present }, rule: subscriptions/routes-by-id }
  - reply: { result: { resultType: complete, _meta: { io.modelcontextprotocol/subscriptionId: $tools-listen.id } } }
    to: tools-listen
  - reply: { result: { resultType: complete, _meta: { io.modelcontextprotocol/subscriptionId: $prompts-listen.id } } }
    to: prompts-listen
  - reply: { result: { resultType: complete, _meta: { io.modelcontextprotocol/subscriptionId: $resources-listen.id } } }
    to: resources-listen
  - pause: 50ms
