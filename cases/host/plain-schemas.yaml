title: Tools with the plainest schemas reach the model, and can be called
since: 3
client: { model: true }
server:
  tools:
    - { name: bare, description: Has no properties., inputSchema: { type: object } }
    - { name: closed, description: Takes nothing., inputSchema: { type: object, properties: {}, additionalProperties: false } }
    - { name: listing, description: Has a list of anything., inputSchema: { type: object, properties: { all: { type: array } } } }
steps:
  - do: { request: { params: { name: bare, arguments: {} } } }
    rule: host/every-tool-reaches-model
