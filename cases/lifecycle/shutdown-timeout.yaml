title: A server that will not exit does not hang the client's shutdown
revisions: 2024-11-05
transports: [stdio]
slow: true
server: { habits: [linger] }
steps:
  - do: call
  - do: close
    as: closing
  - await: closing
    within: startup-timeout
    rule: lifecycle/survives-shutdown-timeout
