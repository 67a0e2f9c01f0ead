title: After a 404 the client starts a new session, and does not go on with the dead one
revisions: 2024-11-05..2025-11-25
transports: [http]
after: [session]
steps:
  - do: call
  - disrupt: expire-session
  - do: { request: { method: tools/list } }
    as: refused
  - await: refused
  - do: { request: { params: { name: add_numbers, arguments: { a: 3, b: 4 } } } }
    optional: true
