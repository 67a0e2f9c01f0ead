title: Two servers behind a gateway have a tool of one name, and each gets its own calls
since: 3
probe: gateway
servers: { second: {} }
client: { proxy: true, servers: [main, second] }
steps:
  - do: { request: { params: { name: add_numbers, arguments: { a: 10, b: 1 } } } }
    server: second
    rule: proxy/keeps-servers-apart
  - do: call
    rule: proxy/keeps-servers-apart
