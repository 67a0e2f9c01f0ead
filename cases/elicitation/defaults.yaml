title: Fields that the user leaves alone take their defaults, even falsy ones
revisions: 2025-11-25..
client: { elicitation: { defaults: true, content: { colour: green } } }
steps:
  - ask:
      method: elicitation/create
      params:
        message: Fill this in.
        requestedSchema:
          type: object
          properties:
            colour: { type: string, default: red }
            name: { type: string, default: Ada }
            count: { type: integer, default: 0 }
            agreed: { type: boolean, default: false }
    answer: { result: { content: { colour: green, name: Ada, count: 0, agreed: false } } }
    rule: elicitation/prefills-defaults
