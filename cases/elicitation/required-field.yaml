title: A form is accepted only with its required fields
since: 2
revisions: 2025-06-18..
declares: { elicitation: { $either: [{ form: $present }, { url: $absent }] } }
client: { elicitation: {} }
steps:
  - ask:
      method: elicitation/create
      params:
        message: Pick a colour.
        requestedSchema: { type: object, properties: { colour: { type: string } }, required: [colour] }
