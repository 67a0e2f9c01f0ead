title: A server that ignores both the end of its stdin and SIGTERM is killed
transports: [stdio]
slow: true
server: { habits: [linger, ignore-sigterm] }
steps:
  - do: call
  - do: close
    as: closing
  - await: closing
    within: startup-timeout
  - expect: { event: closed, stdin: $present }
    within: startup-timeout
    rule: stdio/shutdown-term-then-kill
