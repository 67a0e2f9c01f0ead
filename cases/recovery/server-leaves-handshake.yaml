title: Connecting ends when the server goes away before it has answered initialize
since: 3
revisions: ..2025-11-25
ends: true
server: { hold: [initialize] }
steps:
  - do: connect
    as: connecting
  - expect: { method: initialize }
    as: handshake
  - disrupt: break
    to: handshake
  - await: connecting
    rule: lifecycle/lost-call-ends
