title: Closing the client closes the stream of an open call
since: 3
transports: [http]
server: { habits: [sse-replies, no-get] }
steps:
  - do: call
    as: call
  - do: close
  - expect: { event: closed }
    rule: http/silent-after-close
  - await: call
    rule: lifecycle/lost-call-ends
