title: Two applications use one proxy, and a request for roots goes to the one whose call it is about
since: 3
revisions: ..2025-11-25
after: [shared-proxy]
client: { proxy: true, roots: [alice] }
other: { sameProxy: true, roots: [bob] }
steps:
  - do: call
    as: first
  - ask: roots/list
    to: first
    answer: { result: { roots: $present } }
    rule: proxy/passes-server-requests
  - do: { request: { params: { name: add_numbers, arguments: { a: 10, b: 1 } } } }
    as: second
    other: true
    rule: proxy/keeps-clients-apart
  - ask: roots/list
    to: first
    answer: { result: { roots: [{ uri: { $contains: /alice } }] } }
    rule: proxy/keeps-clients-apart
  - ask: roots/list
    to: second
    answer: { result: { roots: [{ uri: { $contains: /bob } }] } }
    rule: proxy/keeps-clients-apart
