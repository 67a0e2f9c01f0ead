title: Every kind of field in a form reaches the application
since: 3
revisions: 2025-11-25..
client: { elicitation: { content: { mail: a@example.com } } }
steps:
  - ask:
      method: elicitation/create
      params: &params
        message: Fill this in.
        requestedSchema:
          type: object
          properties:
            mail: { type: string, title: Mail, description: Where to write, format: email, minLength: 3, maxLength: 99 }
            site: { type: string, format: uri, default: "https://example.com" }
            day: { type: string, format: date }
            moment: { type: string, format: date-time }
            count: { type: integer, title: Count, minimum: 0, maximum: 9, default: 1 }
            ratio: { type: number, description: Of the whole }
            agreed: { type: boolean, title: Agreed, default: false }
            size: { type: string, enum: [s, m], default: s }
            named: { type: string, enum: [s, m], enumNames: [Small, Medium] }
            titled: { type: string, oneOf: [{ const: r, title: Red }], default: r }
            some: { type: array, minItems: 0, maxItems: 2, items: { type: string, enum: [a, b] }, default: [a] }
            several: { type: array, items: { anyOf: [{ const: a, title: A }] } }
          required: [mail]
  - do: { callback: elicitation/create }
    as: given
  - await: given
    returns: { ok: { params: *params } }
    rule: jsonrpc/request-reaches-callback
