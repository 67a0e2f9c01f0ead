title: A call that is answered 413 with an error that has no id ends
since: 2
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
