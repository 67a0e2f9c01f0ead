title: The code and data of each error reach the application
since: 3
client: { errors: true }
steps:
  - do: call
    as: call
  - reply: { error: { code: -32602, message: The region is unknown, data: { regions: [north], retry: false } } }
  - await: call
    returns: { error: { code: -32602, data: { regions: [north], retry: false } } }
    rule: jsonrpc/error-code-and-data-reach-application
  - do: { request: { method: resources/read } }
    as: reading
  - reply: { error: { code: 4711, message: The vault is sealed, data: until noon } }
  - await: reading
    returns: { error: { code: 4711, data: until noon } }
    rule: jsonrpc/error-code-and-data-reach-application
  - do: { request: { method: prompts/get } }
    as: getting
  - reply: { error: { code: 0, message: "", data: 0 } }
  - await: getting
    returns: { error: { code: 0, data: 0 } }
    rule: jsonrpc/error-code-and-data-reach-application
