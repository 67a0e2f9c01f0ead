title: A log message that comes before a call's response is not taken for that response
since: 2
revisions: ..2025-11-25
probe: notification
server: { capabilities: { tools: {}, logging: {} } }
steps:
  - do: call
    as: call
  - send: { method: notifications/message, params: { level: info, data: Adding } }
  - reply: {}
  - await: call
    returns: { ok: { content: [{ text: { $contains: is 3 } }] } }
    rule: jsonrpc/notification-is-not-response
