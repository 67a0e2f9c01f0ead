title: A call that is answered 413 with an error that has no id ends
since: 3
breaks: its error has a null id, which JSON-RPC prescribes for an unreadable request and MCP does not allow
transports: [http]
after: [error-status]
steps:
  - do: call
    as: call
  - reply:
      status: 413
      headers: { content-type: application/json }
      body: '{"jsonrpc":"2.0","id":null,"error":{"code":-32600,"message":"Too large"}}'
  - await: call
    rule: http/error-ends-call
