title: A request without a mode is served like one in form mode
revisions: 2025-11-25..
declares: { elicitation: { $either: [{ form: $present }, { url: $absent }] } }
client: { elicitation: {} }
steps:
  - ask:
      method: elicitation/create
      params: { mode: form, message: Pick a colour., requestedSchema: { type: object, properties: { colour: { type: string } } } }
    answer: { result: $present }
  - ask: elicitation/create
    answer: { result: $present }
    rule: elicitation/missing-mode-is-form
