title: Choices of several values, and numbers with a fraction, reach the server
since: 3
revisions: 2025-11-25..
transports: http
client: { elicitation: { content: &entered { some: [a, b], none: [], ratio: 0.5, debt: -3, agrees: true } } }
steps:
  - ask:
      method: elicitation/create
      params:
        message: Choose.
        requestedSchema:
          type: object
          properties:
            some: &list { type: array, items: { type: string, enum: [a, b] } }
            none: *list
            ratio: { type: number }
            debt: { type: integer }
            agrees: { type: boolean }
    answer: { result: { action: accept, content: *entered } }
    rule: jsonrpc/answer-as-given
