title: The session id is found in a header of any letter case
revisions: 2024-11-05..2025-11-25
transports: [http]
after: [session]
server: { habits: [lower-case-headers] }
steps:
  - do: call
    as: call
  - expect: { method: tools/call, http: { headers: { mcp-session-id: $present } } }
    rule: http/header-names-ignore-case
