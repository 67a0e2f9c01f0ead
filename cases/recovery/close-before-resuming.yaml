title: A client that is closed while it waits to resume a call sends nothing more
since: 3
revisions: 2025-11-25
transports: [http]
after: [resume]
server: { habits: [priming] }
steps:
  - do: call
    as: call
  - disrupt: drop
  - pause: 100ms
  - do: close
  # What was sent before may still be on its way.
  - pause: 300ms
  - forbid: { http: $present }
    rule: http/silent-after-close
  - pause: 1500ms
  - await: call
    rule: lifecycle/lost-call-ends
