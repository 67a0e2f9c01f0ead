title: A 405 for the GET stream leaves the session usable
revisions: 2024-11-05..2025-11-25
transports: [http]
after: [get-stream]
server: { habits: [no-get] }
steps:
  - do: connect
    rule: http/tolerates-get-405
  - pause: 100ms
  - do: call
    rule: http/tolerates-get-405
