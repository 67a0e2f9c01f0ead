title: The _meta of a request and of its result gets through
since: 2
client: { proxy: true }
steps:
  - do: { request: { params: { name: add_numbers, arguments: { a: 1, b: 2 }, _meta: { com.example/trace: up } } } }
    as: call
  - expect: { method: tools/call, params: { _meta: { com.example/trace: up } } }
    rule: proxy/passes-meta
  - reply: { result: { _meta: { com.example/trace: down } } }
  - await: call
    returns: { ok: { _meta: { com.example/trace: down } } }
    rule: proxy/passes-meta
