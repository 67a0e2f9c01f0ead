title: After a 405 for its first POST, the client falls back to the old transport and stays on it
transports: [sse]
client: { detects: transport }
steps:
  - do: connect
    rule: sse/fallback-on-4xx
  - do: call
