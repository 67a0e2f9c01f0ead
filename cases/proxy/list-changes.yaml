title: If listChanged is passed on as supported, a change of tools is announced to the application
since: 2
revisions: ..2025-11-25
client: { proxy: true, notifications: true }
server: { capabilities: { tools: { listChanged: true } } }
steps:
  - do: connect
    as: connecting
  - await: connecting
    returns: { ok: { capabilities: { tools: { listChanged: true } } } }
  - do: call
    as: call
  - offer: { tools: [{ name: log_out, inputSchema: { type: object } }] }
  - send: { method: notifications/tools/list_changed }
  - do: { notification: notifications/tools/list_changed }
    as: announced
  - await: announced
    returns: { ok: $present }
    rule: proxy/passes-list-changes
