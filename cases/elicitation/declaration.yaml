title: Elicitation and its modes are declared in initialize
revisions: 2025-11-25
client: { elicitation: { modes: [form, url] } }
steps:
  - do: connect
    as: connecting
  - expect: { method: initialize }
  - ask: elicitation/create
