title: The request for the GET stream has the headers that the application set
since: 2
revisions: ..2025-11-25
transports: [http, sse]
after: [get-stream]
client: { headers: { X-Team: blue } }
steps:
  - ask: ping
    alone: true
