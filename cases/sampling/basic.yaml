title: Sampling is declared and served
probe: sampling/createMessage
client: { sampling: {} }
steps:
  - ask: sampling/createMessage
