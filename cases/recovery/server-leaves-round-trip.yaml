title: A call ends when the server goes away during its retry
since: 3
revisions: 2026-07-28..
after: [lost-call]
client: { roots: [app] }
steps:
  - do: call
    as: call
  - ask: roots/list
  - disrupt: drop
  - await: call
    rule: lifecycle/lost-call-ends
