title: Values that careless code would convert or drop keep their types
revisions: 2025-06-18..
client:
  elicitation: { content: { code: "007", note: "", count: 0, ratio: 0.5, agreed: false, size: "1" } }
steps:
  - ask:
      method: elicitation/create
      params:
        message: Fill this in.
        requestedSchema:
          type: object
          properties:
            code: { type: string }
            note: { type: string }
            count: { type: integer }
            ratio: { type: number }
            agreed: { type: boolean }
            size: { type: string, enum: ["1", "2"] }
