title: Header names of one letter, and with every character that a name may have, are mirrored
since: 3
revisions: 2026-07-28..
transports: [http]
after: [param-headers]
server:
  tools:
    - name: mirror
      inputSchema:
        type: object
        properties:
          short: { type: integer, x-mcp-header: X }
          odd: { type: integer, x-mcp-header: "a0!#%&'*+-.^_`|~" }
steps:
  - do: { request: { method: tools/list } }
  - do: { request: { params: { name: mirror, arguments: { short: 1, odd: 2 } } } }
    as: call
  - expect:
      method: tools/call
      http: { headers: { mcp-param-x: $present, "mcp-param-a0!#%&'*+-.^_`|~": $present } }
    rule: http/param-headers-mirrored
