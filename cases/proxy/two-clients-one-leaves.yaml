title: One application closes, and another's open call and its next one work
since: 3
revisions: ..2025-11-25
after: [shared-proxy]
client: { proxy: true }
other: { sameProxy: true }
steps:
  - do: call
  - do: { request: { params: { name: add_numbers, arguments: { a: 10, b: 1 } } } }
    as: second
    other: true
  - do: close
  - pause: 200ms
  - reply: {}
    to: second
  - await: second
    other: true
    returns: { ok: { content: [{ text: The sum of 10 and 1 is 11 }] } }
    rule: proxy/keeps-clients-apart
  - do: call
    other: true
    rule: proxy/keeps-clients-apart
