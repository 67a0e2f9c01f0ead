title: The server's instructions reach the model
since: 2
client: { model: true }
server:
  results:
    initialize: { instructions: Add the smaller number to the larger. }
    server/discover: { instructions: Add the smaller number to the larger. }
steps:
  - do: call
