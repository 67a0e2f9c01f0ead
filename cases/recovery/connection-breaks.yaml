title: A call ends when the server dies in the middle of a message
since: 3
server: { habits: [sse-replies] }
steps:
  - do: call
    as: call
  - disrupt: break
  - await: call
    rule: lifecycle/lost-call-ends
