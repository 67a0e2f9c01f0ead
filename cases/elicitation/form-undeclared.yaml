title: A request in form mode draws -32602 from a client that declared only URLs
since: 3
revisions: 2025-11-25
breaks: it uses a mode that was not declared
declares: { elicitation: { form: $absent } }
client: { elicitation: { modes: [url] } }
steps:
  - ask:
      method: elicitation/create
      params: { mode: form, message: Choose., requestedSchema: { type: object, properties: {} } }
