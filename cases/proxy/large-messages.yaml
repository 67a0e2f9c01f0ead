title: A call of 150 kB and a result of 150 kB get through whole
since: 2
client: { proxy: true }
steps:
  - do: { request: { params: { name: add_numbers, arguments: { a: 1, b: 2, note: { $text: 150000 } } } } }
    as: call
    rule: proxy/passes-large-messages
  - expect: { method: tools/call, params: { arguments: { note: { $text: 150000 } } } }
    rule: proxy/passes-large-messages
  - reply: { result: { content: [{ type: text, text: { $text: 150000 } }] } }
  - await: call
    returns: { ok: { content: [{ text: { $text: 150000 } }] } }
    rule: proxy/passes-large-messages
