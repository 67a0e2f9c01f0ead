title: Arguments whose schema gives no type go out as the application gave them
since: 3
after: [tools/list]
server:
  tools:
    - name: store
      description: Stores anything.
      inputSchema:
        type: object
        properties:
          value: {}
          described: { description: Anything }
          choice: { anyOf: [{ type: integer }, { type: array }] }
          text: { description: Anything }
steps:
  - do: { request: { method: tools/list } }
  - do:
      request:
        params: { name: store, arguments: &given { value: { a: 1 }, described: false, choice: [1], text: '{"a":1}' } }
    as: call
  - expect: { method: tools/call, params: { arguments: { $exactly: *given } } }
    rule: tools/arguments-as-given
