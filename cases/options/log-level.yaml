title: The application's log level goes with each request that names none
since: 3
revisions: 2026-07-28..
transports: http
client: { options: { logLevel: warning } }
server: { capabilities: { tools: {}, logging: {} } }
steps:
  - { do: call, as: plain }
  - { expect: { method: tools/call, params: { _meta: { io.modelcontextprotocol/logLevel: warning } } }, rule: options/take-effect }
  - reply: {}
  - await: plain
  - do:
      request:
        params: { name: add_numbers, arguments: { a: 1, b: 2 }, _meta: { io.modelcontextprotocol/logLevel: debug } }
    as: own
  - { expect: { method: tools/call, params: { _meta: { io.modelcontextprotocol/logLevel: debug } } }, rule: options/take-effect }
