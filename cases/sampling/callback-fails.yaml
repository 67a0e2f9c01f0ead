title: A failing sampling callback gives an error
client: { sampling: { answer: fail } }
steps:
  - ask: sampling/createMessage
    optional: true
