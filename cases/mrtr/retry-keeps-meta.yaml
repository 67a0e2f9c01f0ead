title: The application's own `_meta` is sent with the retry of each kind of call
since: 3
revisions: 2026-07-28..
transports: http
after: [roots/list]
client: { errors: true, roots: [app] }
steps:
  # A client need not retry, so the plainest form comes first.
  - { do: call, as: plain }
  - ask: roots/list
  - reply: {}
  - await: plain
  - do:
      request:
        { method: tools/call, params: { name: add_numbers, arguments: {}, _meta: &own { com.example/trace: a1 } } }
    as: call
  - reply: &interim { result: { resultType: input_required, inputRequests: { a: { method: roots/list } }, requestState: s } }
  - expect: { method: tools/call, params: { requestState: s, _meta: *own } }
    as: call-retry
    until: call
    rule: meta/application-keys-sent
  - { reply: {}, to: call-retry }
  - await: call
  - do:
      request:
        { method: prompts/get, params: { name: greeting, arguments: {}, _meta: *own } }
    as: prompt
  - reply: *interim
  - expect: { method: prompts/get, params: { requestState: s, _meta: *own } }
    as: prompt-retry
    until: prompt
    rule: meta/application-keys-sent
  - { reply: {}, to: prompt-retry }
  - await: prompt
  - do:
      request:
        { method: resources/read, params: { uri: "proctor://notes", _meta: *own } }
    as: read
  - reply: *interim
  - expect: { method: resources/read, params: { requestState: s, _meta: *own } }
    as: read-retry
    until: read
    rule: meta/application-keys-sent
  - { reply: {}, to: read-retry }
  - await: read
