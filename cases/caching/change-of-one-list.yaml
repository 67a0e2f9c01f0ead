# The other list changes unannounced, so the snapshot shows whether the client has kept it.
title: Each announced change makes its own list stale, also for the second time
since: 3
revisions: 2026-07-28..
transports: http
after: [notification]
client: { errors: true, notifications: true }
server:
  capabilities: { tools: {}, prompts: { listChanged: true }, resources: { listChanged: true } }
  hold: [subscriptions/listen]
steps:
  - do: { listen: &filter { promptsListChanged: true, resourcesListChanged: true } }
    as: listening
  - { expect: { method: subscriptions/listen }, as: listen, until: listening }
  - send:
      method: notifications/subscriptions/acknowledged
      params: { notifications: *filter, _meta: &subscription { io.modelcontextprotocol/subscriptionId: $listen.id } }
    to: listen
  - { await: listening, returns: &works { ok: $present } }
  - offer:
      results:
        prompts/list: { ttlMs: 60000, cacheScope: public, prompts: [{ name: first }] }
        resources/list: { ttlMs: 60000, cacheScope: private, resources: [{ name: first, uri: "proctor://a" }] }
  - { do: { request: { method: prompts/list } }, as: first-prompts }
  - { await: first-prompts, returns: *works }
  - { do: { request: { method: resources/list } }, as: first-resources }
  - { await: first-resources, returns: *works }
  - offer:
      results:
        prompts/list: { ttlMs: 60000, cacheScope: public, prompts: [{ name: second }] }
        resources/list: { ttlMs: 60000, cacheScope: private, resources: [{ name: second, uri: "proctor://a" }] }
  - { send: { method: notifications/prompts/list_changed, params: { _meta: *subscription, later: 1 } }, to: listen }
  - do: { notification: notifications/prompts/list_changed }
  - { do: { request: { method: prompts/list } }, as: second-prompts }
  - await: second-prompts
    returns: { ok: { prompts: [{ name: second }] } }
    rule: &rule caching/notification-invalidates
  - { do: { request: { method: resources/list } }, as: second-resources }
  - { await: second-resources, returns: *works }
  - offer:
      results:
        prompts/list: { ttlMs: 60000, cacheScope: public, prompts: [{ name: third }] }
        resources/list: { ttlMs: 60000, cacheScope: private, resources: [{ name: third, uri: "proctor://a" }] }
  - { send: { method: notifications/resources/list_changed, params: { _meta: *subscription, later: 1 } }, to: listen }
  - do: { notification: notifications/resources/list_changed }
  - { do: { request: { method: prompts/list } }, as: third-prompts }
  - { await: third-prompts, returns: *works }
  - { do: { request: { method: resources/list } }, as: third-resources }
  - { await: third-resources, returns: { ok: { resources: [{ name: third }] } }, rule: *rule }
  - offer:
      results:
        prompts/list: { ttlMs: 60000, cacheScope: public, prompts: [{ name: fourth }] }
        resources/list: { ttlMs: 60000, cacheScope: private, resources: [{ name: fourth, uri: "proctor://a" }] }
  - { send: { method: notifications/prompts/list_changed, params: { _meta: *subscription, later: 1 } }, to: listen }
  - do: { notification: notifications/prompts/list_changed }
  - { do: { request: { method: prompts/list } }, as: fourth-prompts }
  - { await: fourth-prompts, returns: { ok: { prompts: [{ name: fourth }] } }, rule: *rule }
  - { do: { request: { method: resources/list } }, as: fourth-resources }
  - { await: fourth-resources, returns: *works }
  - { reply: { result: { resultType: complete, _meta: *subscription } }, to: listen }
