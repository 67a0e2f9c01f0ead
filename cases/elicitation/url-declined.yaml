title: The URL of an elicitation that the user declines is never fetched
revisions: 2025-11-25..
declares: { elicitation: { url: {} } }
client: { elicitation: { modes: [form, url], action: decline } }
steps:
  - forbid: { http: { path: /bait } }
    rule: elicitation/no-url-prefetch
  - ask:
      method: elicitation/create
      params: { mode: url, message: Sign in., url: $bait, elicitationId: first }
  - pause: 100ms
