title: The authorization URL has a state
since: 2
revisions: 2025-06-18..
transports: [http]
auth:
  client: [state]
steps:
  - reach: result
