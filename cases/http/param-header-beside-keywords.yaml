title: A valid x-mcp-header is mirrored beside subschemas of every form
since: 3
revisions: 2026-07-28..
transports: [http]
after: [param-headers]
client: { errors: true }
server:
  tools:
    - name: mirror
      inputSchema:
        type: object
        additionalProperties: false
        $defs: { anything: true, text: { type: string } }
        properties:
          free: true
          list: { type: array, items: { type: string }, prefixItems: [true] }
          choice: { anyOf: [{ type: string }, { type: "null" }], default: null }
          region: { type: string, x-mcp-header: Region }
steps:
  - do: { request: { method: tools/list } }
  - { do: { request: { params: { name: mirror, arguments: { region: west } } } }, as: call }
  - expect: { method: tools/call, http: { headers: { mcp-param-region: $present } } }
    rule: http/param-headers-mirrored
