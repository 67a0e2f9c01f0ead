title: An extension of the application's is declared with its settings
since: 3
revisions: 2026-07-28..
transports: http
client: { options: { ownExtension: { colour: green } } }
steps:
  - { do: call, as: call }
  - expect:
      method: tools/call
      params:
        _meta: { io.modelcontextprotocol/clientCapabilities: { extensions: { com.example/notes: { colour: green } } } }
    rule: options/take-effect
