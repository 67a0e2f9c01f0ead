title: A 307 to another path of the same origin is followed
since: 2
transports: [http]
server: { habits: [redirect] }
steps:
  - do: connect
    rule: http/follows-redirect
  - do: call
    rule: http/follows-redirect
