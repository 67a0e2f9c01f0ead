title: A call to one server returns while another server is still working, and each has its own result
since: 3
after: [gateway]
servers: { second: {} }
client: { proxy: true, servers: [main, second] }
steps:
  - do: { request: { params: { name: add_numbers, arguments: { a: 10, b: 1 } } } }
    as: slow
    server: second
  - do: call
    rule: proxy/keeps-servers-apart
  - reply: {}
    to: slow
  - await: slow
    returns: { ok: { content: [{ text: The sum of 10 and 1 is 11 }] } }
    rule: proxy/keeps-servers-apart
