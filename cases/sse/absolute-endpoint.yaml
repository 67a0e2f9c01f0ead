title: The endpoint event may name a whole URL
since: 2
transports: [sse]
server: { habits: [absolute-endpoint] }
steps:
  - do: connect
    rule: sse/posts-to-announced-endpoint
  - do: call
    rule: sse/posts-to-announced-endpoint
