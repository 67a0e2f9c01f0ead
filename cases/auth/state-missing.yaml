title: A callback without the state is dropped
since: 3
revisions: 2025-06-18..
transports: [http]
breaks: The callback has no state
auth:
  client: [state]
  callback: { state: $absent }
steps:
  - reach: authorization
