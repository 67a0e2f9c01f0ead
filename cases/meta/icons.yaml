title: A request for an icon, if the client makes one, has none of the application's credentials
since: 2
revisions: 2025-11-25..
transports: [http]
after: [tools/list]
client: { headers: { Authorization: Bearer example, Cookie: id=example } }
server:
  tools: [{ name: drawn, inputSchema: { type: object }, icons: [{ src: $bait, mimeType: image/png }] }]
steps:
  - forbid: { http: { path: /bait, headers: { $either: [{ authorization: $present }, { cookie: $present }] } } }
    rule: meta/icons-no-credentials
  - do: { request: { method: tools/list } }
  - do: { request: { params: { name: drawn, arguments: {} } } }
