title: Shutdown begins with closing the server's stdin
transports: [stdio]
since: 2
steps:
  - do: call
  - forbid: { event: { $either: [signalled, closed] }, stdin: open }
    rule: stdio/shutdown-closes-stdin-first
  - do: close
  - expect: { event: closed }
