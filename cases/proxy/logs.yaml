title: If logging is passed on as supported, a log message reaches the application
since: 2
revisions: ..2025-11-25
client: { proxy: true, notifications: true }
server: { capabilities: { tools: {}, logging: {} } }
steps:
  - do: connect
    as: connecting
  - await: connecting
    returns: { ok: { capabilities: { logging: $present } } }
  - do: { request: { method: logging/setLevel } }
    rule: proxy/passes-logs
  - send: { method: notifications/message, params: &message { level: warning, logger: disk, data: { free: 0 } } }
  - do: { notification: notifications/message }
    as: logged
  - await: logged
    returns: { ok: { params: *message } }
    rule: proxy/passes-logs
