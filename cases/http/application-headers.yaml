title: Every request has the headers that the application set, beside the client's own
since: 2
transports: [http, sse]
client: { headers: { X-Team: "blue, green" } }
steps:
  - do: call
