title: Calls that the model makes in one turn each get their own result
since: 3
client: { model: true }
steps:
  - do:
      together:
        - { params: { name: add_numbers, arguments: { a: 10, b: 1 } } }
        - { params: { name: add_numbers, arguments: { a: 20, b: 2 } } }
        - { params: { name: add_numbers, arguments: { a: 30, b: 3 } } }
    rule: jsonrpc/matches-responses-by-id
