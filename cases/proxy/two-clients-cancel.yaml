title: One application cancels its call, and another's call with the same id goes on
since: 3
revisions: ..2025-11-25
after: [shared-proxy]
client: { proxy: true }
other: { sameProxy: true }
steps:
  - do: call
    as: first
  - do: { request: { params: { name: add_numbers, arguments: { a: 10, b: 1 } } } }
    as: second
    other: true
    rule: proxy/keeps-clients-apart
  - do: { cancel: first }
  - pause: 200ms
  - reply: {}
    to: second
  - await: second
    other: true
    returns: { ok: { content: [{ text: The sum of 10 and 1 is 11 }] } }
    rule: proxy/keeps-clients-apart
