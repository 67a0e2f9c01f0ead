title: A client with an elicitation callback serves it only if it declares it
revisions: 2025-06-18..
breaks: it asks for elicitation whether or not that was declared
client: { elicitation: { content: { colour: blue } } }
steps:
  - ask: elicitation/create
