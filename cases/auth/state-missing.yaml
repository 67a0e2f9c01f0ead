title: A callback without the state is dropped
since: 2
revisions: 2025-11-25..
transports: [http]
breaks: The callback has no state
auth:
  client: [state]
  callback: { state: $absent }
steps:
  - reach: authorization
