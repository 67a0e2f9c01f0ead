title: The application's filter can drop a notification, or change it
since: 3
revisions: 2025-11-25
transports: http
client: { notifications: true, options: { notificationFilter: debug } }
server: { capabilities: { tools: { listChanged: true }, logging: {} } }
steps:
  - send: { method: notifications/message, params: { level: debug, data: Dropped } }
  - send: { method: notifications/message, params: { level: info, data: Kept } }
  - send: { method: notifications/tools/list_changed }
  - { do: { notification: notifications/message }, as: logged }
  - { await: logged, returns: { ok: { params: { data: Kept, logger: filtered } } }, rule: options/take-effect }
  - { do: { notification: notifications/tools/list_changed }, rule: options/take-effect }
