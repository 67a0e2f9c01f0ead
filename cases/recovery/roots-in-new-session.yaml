title: A new session has the roots and the capability of the one that expired
since: 3
revisions: 2025-03-26..2025-11-25
transports: [http]
after: [session]
client: { roots: [app] }
steps:
  - do: call
  - disrupt: expire-session
  - do: { request: { method: tools/list } }
    as: refused
  - await: refused
    rule: http/error-ends-call
  - do: { request: { params: { name: add_numbers, arguments: { a: 3, b: 4 } } } }
    optional: true
  - ask: roots/list
