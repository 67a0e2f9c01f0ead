title: A form gets the application's answer
since: 2
revisions: 2025-06-18..
client: { proxy: true, elicitation: {} }
steps:
  - ask: elicitation/create
    answer: { result: { action: accept, content: { colour: green } } }
    rule: proxy/passes-server-requests
