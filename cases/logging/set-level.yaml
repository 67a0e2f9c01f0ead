title: After the level is set, a log message reaches the application
since: 2
revisions: ..2025-11-25
after: [notification]
client: { notifications: true }
server: { capabilities: { tools: {}, logging: {} } }
steps:
  - do: { request: { method: logging/setLevel } }
  - send: { method: notifications/message, params: { level: warning, logger: disk, data: Nearly full } }
  - reply: {}
  - do: { notification: notifications/message }
    as: logged
  - await: logged
    returns: { ok: { params: { level: warning, data: Nearly full } } }
    rule: logging/reaches-application
