title: News of lists and resources that the client never asked for is ignored
since: 2
revisions: ..2025-11-25
after: [notification]
breaks: it reports an update to a resource that nobody has subscribed to, as it would if its notification had crossed the end of a subscription
server:
  capabilities: { tools: { listChanged: true }, prompts: { listChanged: true }, resources: { listChanged: true, subscribe: true } }
steps:
  - do: call
    as: call
  - send: { method: notifications/tools/list_changed }
  - send: { method: notifications/prompts/list_changed, params: {} }
  - send: { method: notifications/resources/list_changed, params: { _meta: {} } }
  - send: { method: notifications/resources/updated, params: { uri: "proctor://notes" } }
  - reply: {}
  - await: call
    returns: { ok: { content: [{ text: { $contains: is 3 } }] } }
    rule: jsonrpc/survives-stray-notification
  - do: call
    rule: jsonrpc/survives-stray-notification
