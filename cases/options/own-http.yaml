title: Every request goes through the application's own HTTP client
since: 3
revisions: 2025-11-25
transports: http
client: { options: { ownHttp: true } }
steps:
  - { forbid: { http: { headers: { x-own-http: $absent } } }, rule: options/take-effect }
  - do: connect
  - expect: { http: { method: GET } }
    optional: true
  - do: call
  - do: close
