title: A callback whose state only begins with the right one is dropped
since: 3
revisions: 2025-06-18..
transports: [http]
breaks: The callback has another state
auth:
  client: [state]
  callback: { state: "{state}0" }
steps:
  - reach: authorization
