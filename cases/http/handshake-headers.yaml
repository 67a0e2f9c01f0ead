title: The handshake and a call are posted with the headers that each needs
since: 2
revisions: 2024-11-05..2025-11-25
transports: [http, sse]
steps:
  - do: connect
    as: connecting
  - expect: { method: initialize, http: { method: $present, headers: $present } }
  - expect: { method: notifications/initialized, http: { method: $present, headers: $present } }
  - do: call
    as: call
  - expect: { method: tools/call, http: { method: $present, headers: $present } }
