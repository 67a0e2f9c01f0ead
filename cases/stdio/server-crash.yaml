title: When the server dies in mid-call, the client starts it again or fails the call
revisions: 2026-07-28..
transports: [stdio]
steps:
  - do: call
    as: call
  - disrupt: drop
  - await: call
    rule: stdio/restart-after-crash
