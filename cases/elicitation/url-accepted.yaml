title: An accepted URL elicitation comes back without content
revisions: 2025-11-25..
declares: { elicitation: { url: {} } }
client: { elicitation: { modes: [url] } }
steps:
  - ask:
      method: elicitation/create
      params: { mode: url, message: Sign in., url: $bait, elicitationId: first }
