title: A second call that loses its stream ends like the first
since: 3
transports: [http]
after: [lost-call]
steps:
  - do: call
    as: call
  - disrupt: drop
  - await: call
    rule: lifecycle/lost-call-ends
  - do: { request: { params: { name: add_numbers, arguments: { a: 20, b: 2 } } } }
    as: again
  - disrupt: drop
  - await: again
    rule: lifecycle/lost-call-ends
