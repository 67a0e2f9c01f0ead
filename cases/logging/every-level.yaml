title: Log messages of every level reach the application
since: 3
revisions: ..2025-11-25
after: [notification]
client: { notifications: true }
server: { capabilities: { tools: {}, logging: {} } }
steps:
  - send: { method: notifications/message, params: &debug { level: debug, logger: disk, data: 0 } }
  - do: { notification: notifications/message }
    as: debug
  - { await: debug, returns: { ok: { params: *debug } }, rule: logging/reaches-application }
  - send: { method: notifications/message, params: &info { level: info, logger: disk, data: 1 } }
  - do: { notification: notifications/message }
    as: info
  - { await: info, returns: { ok: { params: *info } }, rule: logging/reaches-application }
  - send: { method: notifications/message, params: &notice { level: notice, logger: disk, data: 2 } }
  - do: { notification: notifications/message }
    as: notice
  - { await: notice, returns: { ok: { params: *notice } }, rule: logging/reaches-application }
  - send: { method: notifications/message, params: &warning { level: warning, logger: disk, data: 3 } }
  - do: { notification: notifications/message }
    as: warning
  - { await: warning, returns: { ok: { params: *warning } }, rule: logging/reaches-application }
  - send: { method: notifications/message, params: &error { level: error, logger: disk, data: 4 } }
  - do: { notification: notifications/message }
    as: error
  - { await: error, returns: { ok: { params: *error } }, rule: logging/reaches-application }
  - send: { method: notifications/message, params: &critical { level: critical, logger: disk, data: 5 } }
  - do: { notification: notifications/message }
    as: critical
  - { await: critical, returns: { ok: { params: *critical } }, rule: logging/reaches-application }
  - send: { method: notifications/message, params: &alert { level: alert, logger: disk, data: 6 } }
  - do: { notification: notifications/message }
    as: alert
  - { await: alert, returns: { ok: { params: *alert } }, rule: logging/reaches-application }
  - send: { method: notifications/message, params: &emergency { level: emergency, logger: disk, data: 7 } }
  - do: { notification: notifications/message }
    as: emergency
  - { await: emergency, returns: { ok: { params: *emergency } }, rule: logging/reaches-application }
