title: A lingering server is ended, and not just the launcher that started it
since: 2
transports: [stdio]
slow: true
server: { habits: [linger, launcher] }
steps:
  - do: call
  - do: close
    as: closing
  - await: closing
    within: startup-timeout
  - expect: { event: { $either: [signalled, closed] } }
    rule: stdio/shutdown-reaches-server
