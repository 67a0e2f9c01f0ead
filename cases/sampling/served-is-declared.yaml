title: A client with a sampling callback serves it only if it declares it
breaks: it asks for sampling whether or not that was declared
client: { sampling: { result: { role: assistant, model: hidden, content: { type: text, text: Paris } } } }
steps:
  - ask: sampling/createMessage
