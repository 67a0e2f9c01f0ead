title: Calls work after the GET for a stream has drawn 204
since: 3
revisions: 2025-11-25
transports: [http]
after: [get-stream]
breaks: it answers a GET with neither an event stream nor 405
client: { errors: true }
server:
  habits: [no-get]
  answers:
    get: { status: 204 }
steps:
  - expect: { http: { method: GET } }
  - { do: call, rule: http/stream-end-spares-calls }
  - { do: call, rule: http/stream-end-spares-calls }
