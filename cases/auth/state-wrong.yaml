title: A callback with another state is dropped
since: 2
revisions: 2025-06-18..
transports: [http]
breaks: The callback has another state
auth:
  client: [state]
  callback: { state: that-of-someone-else }
steps:
  - reach: authorization
