title: Two applications call one proxy under the same id, and each gets its own result
since: 3
revisions: ..2025-11-25
probe: shared-proxy
client: { proxy: true }
other: { sameProxy: true }
steps:
  - do: call
    as: first
  - do: { request: { params: { name: add_numbers, arguments: { a: 10, b: 1 } } } }
    as: second
    other: true
    rule: proxy/keeps-clients-apart
  - reply: {}
    to: second
  - await: second
    other: true
    returns: { ok: { content: [{ text: The sum of 10 and 1 is 11 }] } }
    rule: proxy/keeps-clients-apart
  - reply: {}
    to: first
  - await: first
    returns: { ok: { content: [{ text: The sum of 1 and 2 is 3 }] } }
    rule: proxy/keeps-clients-apart
