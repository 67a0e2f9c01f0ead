title: The model's arguments reach the server unchanged, with or without a type in the schema
since: 3
client: { model: true }
server:
  tools:
    - name: store
      description: Stores anything.
      inputSchema:
        type: object
        properties:
          value: {}
          described: { description: Anything }
          text: { description: Anything }
          digits: { type: string }
          open: { type: object }
steps:
  - do:
      request:
        params:
          name: store
          arguments: &given { value: { a: 1 }, described: false, text: '{"a":1}', digits: "007", open: { b: [null] } }
    as: call
  - expect: { method: tools/call, params: { arguments: { $exactly: *given } } }
    rule: tools/arguments-as-given
