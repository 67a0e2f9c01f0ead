title: The token does not follow a redirect to another origin
since: 3
revisions: 2025-03-26..
transports: [http]
auth:
  redirectsCall: true
steps:
  - reach: refused-call
