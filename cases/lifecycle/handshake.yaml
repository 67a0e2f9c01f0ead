title: The handshake is an initialize request, and then an initialized notification
since: 2
revisions: 2024-11-05..2025-11-25
# Over HTTP, http/handshake-headers has the same messages.
transports: [stdio]
steps:
  - do: connect
    as: connecting
  - expect: { method: initialize }
  - expect: { method: notifications/initialized }
  - do: call
