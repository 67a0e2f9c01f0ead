title: A default is filled in, even if every JavaScript object inherits a property of the field's name
since: 3
revisions: 2025-11-25..
client: { elicitation: { content: {}, defaults: true } }
steps:
  - ask:
      method: elicitation/create
      params:
        message: Which team do you support?
        requestedSchema: { type: object, properties: { constructor: { type: string, default: Lotus } } }
    answer: { result: { content: { constructor: Lotus } } }
    rule: jsonrpc/answer-as-given
