title: A server that issues no session id is served all the same
revisions: 2024-11-05..2025-11-25
transports: [http]
server: { habits: [no-session] }
steps:
  - do: call
