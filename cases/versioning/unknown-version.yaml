title: The client disconnects from a server that answers with a version it does not speak
revisions: 2025-11-25
server: { hold: [initialize] }
steps:
  - do: connect
    as: connecting
  - expect: { method: initialize }
    as: handshake
  - forbid: { method: notifications/initialized }
    rule: versioning/disconnect-on-unsupported
  - reply: { result: { protocolVersion: "1999-01-01" }, always: true }
    to: handshake
  - await: connecting
    rule: lifecycle/survives-version-mismatch
  - pause: 50ms
