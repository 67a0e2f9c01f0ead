title: The session id comes back exactly
revisions: 2024-11-05..2025-11-25
transports: [http]
probe: session
steps:
  - do: call
    as: call
  - expect: { method: tools/call, http: { headers: { mcp-session-id: { $contains: +aB/c=~ } } } }
