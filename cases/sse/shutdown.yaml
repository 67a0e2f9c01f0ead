title: Closing the client closes its event stream
since: 3
transports: [sse]
steps:
  - do: call
    as: call
  - reply: {}
  - await: call
    returns: { ok: $present }
  - do: close
  # A host may end its session right after the call, before it is told to close.
  - expect: { event: closed }
    since: call
    rule: sse/shutdown-closes-connection
