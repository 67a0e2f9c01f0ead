title: The second session that expires is replaced like the first
since: 3
revisions: 2025-03-26..2025-11-25
transports: [http]
after: [session]
steps:
  - do: call
  - disrupt: expire-session
  - do: { request: { method: tools/list } }
    as: first
  - await: first
    rule: http/error-ends-call
  - do: { request: { params: { name: add_numbers, arguments: { a: 3, b: 4 } } } }
    optional: true
  - disrupt: expire-session
  - do: { request: { method: tools/list } }
    as: second
  - await: second
    rule: http/error-ends-call
  - do: { request: { params: { name: add_numbers, arguments: { a: 5, b: 6 } } } }
    rule: http/reinitialize-after-404
