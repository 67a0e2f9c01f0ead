title: A listing ends when the server goes away before it has answered
since: 3
after: [lost-call]
server: { hold: [prompts/list] }
steps:
  - do: { request: { method: prompts/list } }
    as: listing
  - expect: { method: prompts/list }
    as: held
    until: listing
  - disrupt: drop
    to: held
  - await: listing
    rule: lifecycle/lost-call-ends
