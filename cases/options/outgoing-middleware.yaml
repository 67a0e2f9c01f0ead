title: The application's middleware can change each request, and passes results and errors on
since: 3
revisions: 2025-11-25..
transports: http
client: { options: { outgoingMiddleware: blue } }
steps:
  - { forbid: { method: $present, params: { $not: { _meta: { com.example/mark: blue } } } }, rule: options/take-effect }
  - do: { request: { params: { name: add_numbers, arguments: { a: 1, b: 2 }, _meta: { com.example/own: 1 } } } }
    as: call
  - { expect: { method: tools/call, params: { _meta: { com.example/mark: blue, com.example/own: 1 } } }, rule: options/take-effect }
  - reply: {}
  - { await: call, returns: { ok: $present }, rule: options/take-effect }
  - { do: call, as: failing }
  - reply: { error: { code: -32602, message: No such number, data: { name: a } } }
  - { await: failing, returns: { error: { message: { $contains: No such number } } }, rule: options/take-effect }
