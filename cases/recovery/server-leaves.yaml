title: A call ends when the server exits, or ends the call's stream, without answering
since: 3
probe: lost-call
steps:
  - do: call
    as: call
  - disrupt: drop
  - await: call
    rule: lifecycle/lost-call-ends
