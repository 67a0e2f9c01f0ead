title: A client without elicitation does not serve it
revisions: 2025-06-18..
breaks: it asks for elicitation, which was not declared
declares: { elicitation: $absent }
steps:
  - ask: elicitation/create
