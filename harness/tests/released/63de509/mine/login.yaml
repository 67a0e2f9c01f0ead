title: The client logs in
revisions: 2025-11-25..
transports: [http]
since: 2
auth: {}
steps:
  - reach: result
    rule: mine/logs-in
