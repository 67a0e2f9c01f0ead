title: A call made while another is in its round trip carries none of its inputs or state
revisions: 2026-07-28..
client: { roots: [app] }
after: [overlap]
server: { habits: [sse-replies] }
steps:
  - do: { request: { params: { name: add_numbers, arguments: { a: 10, b: 1 } } } }
    as: first
  - ask: { method: roots/list, id: for-first }
    state: first's
  - do: { request: { params: { name: add_numbers, arguments: { a: 20, b: 2 } } } }
    as: second
    optional: true
  - ask: { method: roots/list, id: for-second }
