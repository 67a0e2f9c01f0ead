title: A callback with an empty state is dropped
since: 3
revisions: 2025-06-18..
transports: [http]
breaks: The callback has another state
auth:
  client: [state]
  callback: { state: "" }
steps:
  - reach: authorization
