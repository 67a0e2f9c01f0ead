title: A completion notice for an unknown elicitation has no effect
revisions: 2025-11-25
breaks: it completes an elicitation that it never began
declares: { elicitation: { url: {} } }
client: { elicitation: { modes: [form, url] } }
steps:
  - send: { method: notifications/elicitation/complete, params: { elicitationId: nobody } }
  - ask: ping
    rule: elicitation/ignores-unknown-completion
