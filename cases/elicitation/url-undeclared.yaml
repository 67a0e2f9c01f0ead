title: A request in URL mode draws -32602 from a client that declared only forms
revisions: 2025-11-25
breaks: it uses a mode that was not declared
declares: { elicitation: { url: $absent } }
client: { elicitation: {} }
steps:
  - ask:
      method: elicitation/create
      params: { mode: url, message: Sign in., url: "https://example.com/sign-in", elicitationId: first }
