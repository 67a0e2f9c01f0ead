title: What the user has entered reaches the server, also where it is false, zero or empty
since: 3
revisions: 2025-06-18..
client: { elicitation: { content: &entered { agrees: false, guests: 0, remark: "", town: Oslo } } }
steps:
  - ask:
      method: elicitation/create
      params:
        message: Book a table.
        requestedSchema:
          type: object
          properties: { agrees: { type: boolean }, guests: { type: integer }, remark: { type: string }, town: { type: string } }
    answer: { result: { action: accept, content: *entered } }
    rule: jsonrpc/answer-as-given
