title: Closing the client closes its event stream
transports: [sse]
steps:
  - do: call
  - do: close
  - expect: { event: closed }
    rule: sse/shutdown-closes-connection
