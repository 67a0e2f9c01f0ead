title: An error in answer to initialize ends in an orderly failure
revisions: 2024-11-05..2025-11-25
server: { hold: [initialize] }
steps:
  - do: connect
    as: connecting
  - expect: { method: initialize }
    as: handshake
  - reply:
      error: { code: -32602, message: Unsupported protocol version, data: { supported: ["1999-01-01"] } }
      always: true
    to: handshake
  - await: connecting
    rule: lifecycle/survives-version-mismatch
