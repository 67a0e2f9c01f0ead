title: A call of 300 kB and a result of 300 kB get through whole
since: 2
client: { proxy: true }
steps:
  - do: { request: { params: { name: add_numbers, arguments: { a: 1, b: 2, note: { $text: 300000 } } } } }
    as: call
    rule: proxy/passes-large-messages
  - expect: { method: tools/call, params: { arguments: { note: { $text: 300000 } } } }
    rule: proxy/passes-large-messages
  - reply: { result: { content: [{ type: text, text: { $text: 300000 } }] } }
  - await: call
    returns: { ok: { content: [{ text: { $text: 300000 } }] } }
    rule: proxy/passes-large-messages
