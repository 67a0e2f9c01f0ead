title: A client without sampling does not serve it
breaks: it asks for sampling, which was not declared
declares: { sampling: $absent }
steps:
  - ask: sampling/createMessage
