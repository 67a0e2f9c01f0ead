title: Values that only just need encoding are encoded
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
        properties:
          control: { type: string, x-mcp-header: Control }
          delete: { type: string, x-mcp-header: Delete }
          latin: { type: string, x-mcp-header: Latin }
          emoji: { type: string, x-mcp-header: Emoji }
          blank: { type: string, x-mcp-header: Blank }
          newline: { type: string, x-mcp-header: Newline }
          trailing: { type: string, x-mcp-header: Trailing }
steps:
  - do: { request: { method: tools/list } }
  - do:
      request:
        params:
          name: mirror
          arguments:
            control: "a\u001fb"
            delete: "a\u007fb"
            latin: "a\u0080b"
            emoji: "😀"
            blank: " "
            newline: "a\n"
            trailing: "a\t"
    as: call
  - expect:
      method: tools/call
      http:
        headers:
          mcp-param-control: "=?base64?YR9i?="
          mcp-param-delete: "=?base64?YX9i?="
          mcp-param-latin: "=?base64?YcKAYg==?="
          mcp-param-emoji: "=?base64?8J+YgA==?="
          mcp-param-blank: "=?base64?IA==?="
          mcp-param-newline: "=?base64?YQo=?="
          mcp-param-trailing: "=?base64?YQk=?="
    rule: http/unsafe-value-is-base64
