title: Every request of a login and a refresh goes through the application's own HTTP client
since: 3
revisions: 2025-11-25..
transports: http
client: { options: { ownHttp: true } }
auth: { expiresAfter: [1] }
steps:
  - { forbid: { http: { path: { $not: /browser }, headers: { x-own-http: $absent } } }, rule: options/take-effect }
  - reach: result
  - reach: result
