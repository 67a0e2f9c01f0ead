title: A client that is given nothing but a URL works
since: 3
revisions: 2025-11-25..
transports: http
client: { options: { urlOnly: true } }
steps:
  - { do: call, rule: options/take-effect }
