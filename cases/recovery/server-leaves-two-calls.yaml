title: Every open call ends when the server goes away
since: 3
after: [lost-call, overlap]
server: { habits: [sse-replies] }
steps:
  - do: { request: { params: { name: add_numbers, arguments: { a: 10, b: 1 } } } }
    as: first
  - do: { request: { params: { name: add_numbers, arguments: { a: 20, b: 2 } } } }
    as: second
    optional: true
  - disrupt: restart
  - await: first
    rule: lifecycle/lost-call-ends
  - await: second
    rule: lifecycle/lost-call-ends
