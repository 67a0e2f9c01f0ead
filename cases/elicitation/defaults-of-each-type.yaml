title: A form that is accepted untouched has the defaults of all five types
since: 2
revisions: 2025-11-25
client: { elicitation: { defaults: true, content: {} } }
official: { scenario: elicitation-sep1034-client-defaults }
server:
  tools: [{ name: test_client_elicitation_defaults, inputSchema: { type: object } }]
steps:
  - do: { request: { params: { name: test_client_elicitation_defaults, arguments: {} } } }
    as: call
  - ask:
      method: elicitation/create
      params:
        message: Check these.
        requestedSchema:
          type: object
          properties:
            name: { type: string, default: Ada }
            age: { type: integer, default: 36 }
            score: { type: number, default: 9.5 }
            status: { type: string, enum: [idle, busy], default: busy }
            verified: { type: boolean, default: true }
    answer: { result: { content: { name: Ada, age: 36, score: 9.5, status: busy, verified: true } } }
    rule: elicitation/prefills-defaults
