title: A sampling request gets the application's answer
since: 2
client: { proxy: true, sampling: {} }
steps:
  - ask: sampling/createMessage
    answer: { result: { model: test-model, content: { text: Paris } } }
    rule: proxy/passes-server-requests
