title: A 308 to another path of the same origin is followed
since: 3
revisions: 2025-11-25
transports: [http]
server: { habits: [permanent-redirect] }
steps:
  - { do: connect, rule: http/follows-redirect }
  - { do: call, rule: http/follows-redirect }
