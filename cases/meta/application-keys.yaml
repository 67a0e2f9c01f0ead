title: The application's own keys in `_meta` are sent beside the client's
since: 3
steps:
  - do: { request: { params: { name: add_numbers, arguments: { a: 1, b: 2 }, _meta: &own { com.example/trace: a1 } }, progress: true } }
    as: call
  - expect: { method: tools/call, params: { _meta: *own } }
    until: call
    rule: meta/application-keys-sent
