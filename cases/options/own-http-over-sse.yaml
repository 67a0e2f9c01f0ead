title: Every request of HTTP+SSE goes through the application's own HTTP client
since: 3
revisions: 2024-11-05
transports: sse
client: { options: { ownHttp: true } }
steps:
  - { forbid: { http: { headers: { x-own-http: $absent } } }, rule: options/take-effect }
  - do: connect
  - do: call
