title: Each kind of field reaches the application, with all its optional members and with none
since: 3
revisions: 2025-11-25..
transports: http
client: { elicitation: { action: decline } }
steps:
  - ask:
      method: elicitation/create
      params:
        mode: form
        message: Fill this in.
        requestedSchema:
          $schema: https://json-schema.org/draft/2020-12/schema
          type: object
          properties: &full
            text: { type: string, title: T, description: D, minLength: 0, maxLength: 9, format: date, default: "2026-01-02" }
            number: { type: number, title: T, description: D, minimum: -1, maximum: 9, default: 0 }
            flag: { type: boolean, title: T, description: D, default: true }
            one: { type: string, title: T, description: D, enum: [a, b], default: a }
            named: { type: string, title: T, description: D, enum: [a, b], enumNames: [A, B], default: a }
            titled: { type: string, title: T, description: D, oneOf: &options [{ const: a, title: A }], default: a }
            some:
              { type: array, title: T, description: D, minItems: 1, maxItems: 2, default: [a],
                items: { type: string, enum: [a] } }
            several:
              { type: array, title: T, description: D, minItems: 1, maxItems: 2, items: { anyOf: *options }, default: [a] }
          required: []
        _meta: { com.example/owner: blue }
  - { do: { callback: elicitation/create }, as: full }
  - await: full
    returns: { ok: { params: { requestedSchema: { properties: *full } } } }
    rule: &rule jsonrpc/request-reaches-callback
  - ask:
      method: elicitation/create
      params:
        message: ""
        requestedSchema:
          type: object
          properties: &least
            text: { type: string }
            number: { type: integer }
            flag: { type: boolean }
            one: { type: string, enum: [a] }
            titled: { type: string, oneOf: *options }
            some: { type: array, items: { type: string, enum: [a] } }
            several: { type: array, items: { anyOf: *options } }
  - { do: { callback: elicitation/create }, as: least }
  - { await: least, returns: { ok: { params: { requestedSchema: { properties: *least } } } }, rule: *rule }
  - ask:
      method: elicitation/create
      params:
        message: With unknown members
        requestedSchema:
          type: object
          properties:
            text: { type: string, later: 1 }
            number: { type: number, later: 1 }
            flag: { type: boolean, later: 1 }
            one: { type: string, enum: [a], later: 1 }
            titled: { type: string, oneOf: &later [{ const: a, title: A, later: 1 }], later: 1 }
            some: { type: array, items: { type: string, enum: [a], later: 1 }, later: 1 }
            several: { type: array, items: { anyOf: *later, later: 1 }, later: 1 }
          later: 1
        later: 1
  - { do: { callback: elicitation/create }, as: unknown }
  - { await: unknown, returns: { ok: { params: { message: With unknown members } } }, rule: *rule }
