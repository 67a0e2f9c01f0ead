title: Log messages of any level, with any data, leave the client working
since: 2
revisions: ..2025-11-25
after: [notification]
server: { capabilities: { tools: {}, logging: {} } }
steps:
  - do: call
    as: call
  - send: { method: notifications/message, params: { level: debug, data: { nested: [1, null] } } }
  - send: { method: notifications/message, params: { level: notice, data: null, logger: "" } }
  - send: { method: notifications/message, params: { level: error, data: [a, b] } }
  - send: { method: notifications/message, params: { level: emergency, data: 0 } }
  - reply: {}
  - await: call
    returns: { ok: { content: [{ text: { $contains: is 3 } }] } }
    rule: logging/accepts-any-data
  - do: call
    rule: logging/accepts-any-data
