title: Marked arguments are mirrored into headers, converted and encoded
revisions: 2026-07-28..
transports: [http]
probe: param-headers
server:
  tools:
    - name: mirror
      inputSchema:
        type: object
        properties:
          region: { type: string, x-mcp-header: Region }
          nested: { type: object, properties: { zone: { type: string, x-mcp-header: Zone } } }
steps:
  - do: { request: { method: tools/list } }
  - do: { request: { params: { name: mirror, arguments: { region: us-West 1, nested: { zone: b } } } } }
    as: call
  # A value may be encoded without need.
  - expect:
      method: tools/call
      http:
        headers:
          mcp-param-region: { $either: ["us-West 1", "=?base64?dXMtV2VzdCAx?="] }
          mcp-param-zone: { $either: ["b", "=?base64?Yg==?="] }
    rule: http/param-headers-mirrored
