title: A client that is given nothing but a URL and its credentials logs in
since: 3
revisions: 2025-11-25
transports: http
client: { options: { urlOnly: true } }
auth: {}
steps:
  - { reach: result, rule: options/take-effect }
