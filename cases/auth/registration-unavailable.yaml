title: A login whose registration draws 503 ends
since: 3
revisions: 2025-03-26..
transports: [http]
auth:
  unavailable: registration
steps:
  - reach: registration
