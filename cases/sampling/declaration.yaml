title: Sampling and its tools are declared in initialize
revisions: 2024-11-05..2025-11-25
client: { sampling: { tools: true } }
steps:
  - do: connect
    as: connecting
  - expect: { method: initialize }
  - ask: sampling/createMessage
