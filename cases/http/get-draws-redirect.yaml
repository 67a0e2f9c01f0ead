title: Calls work after the GET for a stream has drawn a redirect to another origin
since: 3
revisions: 2025-11-25
transports: [http]
after: [get-stream]
client: { errors: true }
server:
  habits: [no-get]
  answers:
    get: { status: 302, headers: { location: "http://mcp.invalid/mcp" } }
steps:
  - expect: { http: { method: GET } }
  - { do: call, rule: http/stream-end-spares-calls }
  - { do: call, rule: http/stream-end-spares-calls }
