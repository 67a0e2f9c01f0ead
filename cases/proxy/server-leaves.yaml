title: When the server goes in mid-call, the application's call ends
since: 2
client: { proxy: true }
server: { habits: [sse-replies] }
ends: true
steps:
  - do: call
    as: call
  - disrupt: drop
  - await: call
    rule: proxy/passes-server-end
