title: The message of a JSON-RPC error reaches the model
since: 2
client: { model: true }
steps:
  - do: call
    as: call
  - reply: { error: { code: -32603, message: The calculator is out of order }, always: true }
  - await: call
