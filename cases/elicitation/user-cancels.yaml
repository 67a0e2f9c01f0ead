title: A dismissed form comes back without content
revisions: 2025-06-18..
client: { elicitation: { action: cancel } }
steps:
  - ask: elicitation/create
