title: A declined form comes back without content
revisions: 2025-06-18..
client: { elicitation: { action: decline } }
steps:
  - ask: elicitation/create
