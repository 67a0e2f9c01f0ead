title: The client gives up when every new token draws another 401
since: 2
revisions: 2025-11-25..
transports: [http]
auth:
  refuses: requests
steps:
  - reach: token
