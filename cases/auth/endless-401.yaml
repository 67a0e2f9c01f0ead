title: The client gives up when every new token draws another 401
since: 3
revisions: 2025-03-26..
transports: [http]
auth:
  refuses: requests
steps:
  - reach: token
