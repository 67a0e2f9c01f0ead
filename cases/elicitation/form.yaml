title: Elicitation is declared, and an accepted form comes back
revisions: 2025-06-18..
probe: elicitation/create
declares: { elicitation: { $either: [{ form: $present }, { url: $absent }] } }
client: { elicitation: {} }
steps:
  - ask: elicitation/create
