title: The token does not follow a redirect to another origin
since: 2
revisions: 2025-11-25..
transports: [http]
auth:
  redirectsCall: true
steps:
  - reach: refused-call
