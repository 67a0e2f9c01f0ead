title: A call that asks for log messages gets them to the application, with any data
since: 2
revisions: 2026-07-28..
after: [notification]
client: { notifications: true }
server: { capabilities: { tools: {}, logging: {} } }
steps:
  - do:
      request:
        params: { name: add_numbers, arguments: { a: 1, b: 2 }, _meta: { io.modelcontextprotocol/logLevel: debug } }
    as: call
  - expect: { method: tools/call, params: { _meta: { io.modelcontextprotocol/logLevel: debug } } }
  - send: { method: notifications/message, params: { level: warning, logger: disk, data: Nearly full } }
  - send: { method: notifications/message, params: { level: emergency, data: [null, { a: 1 }] } }
  - reply: {}
  - await: call
    returns: { ok: { content: [{ text: { $contains: is 3 } }] } }
    rule: logging/accepts-any-data
  - do: { notification: notifications/message }
    as: logged
  - await: logged
    returns: { ok: { params: { level: warning, data: Nearly full } } }
    rule: logging/reaches-application
