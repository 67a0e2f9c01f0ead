title: Calls work after the GET for a stream has drawn 403
since: 3
revisions: 2025-11-25
transports: [http]
after: [get-stream]
client: { errors: true }
server:
  habits: [no-get]
  answers:
    get: { status: 403, body: Not from this network }
steps:
  - expect: { http: { method: GET } }
  - { do: call, rule: http/stream-end-spares-calls }
  - { do: call, rule: http/stream-end-spares-calls }
