title: Arguments of every type go out as the application gave them
since: 2
after: [tools/list]
server:
  tools:
    - name: store
      inputSchema:
        type: object
        properties: { count: { type: integer }, digits: { type: string }, nested: { type: object }, unset: { type: string } }
        additionalProperties: true
steps:
  - do: { request: { method: tools/list } }
  - do:
      request:
        params:
          name: store
          arguments: &given
            count: 3
            zero: 0
            fraction: -0.5
            wide: 4294967297
            flag: false
            nothing: null
            empty: ""
            digits: "007"
            word: "true"
            json: '{"a":1}'
            date: "2026-01-02T03:04:05+01:00"
            text: " grüße\n世界 \U0001F600 "
            none: []
            list: [1, "1", null, [{}]]
            nested: { snake_case: 1, camelCase: { id: null } }
    as: call
  - expect: { method: tools/call, params: { arguments: { $exactly: *given } } }
    rule: tools/arguments-as-given
