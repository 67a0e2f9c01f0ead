title: An extension of the application's answers its own requests, and refuses invalid ones
since: 3
revisions: 2025-11-25
transports: http
client: { options: { ownExtension: {}, extensionRequests: true } }
steps:
  - ask: { method: com.example/echo, params: { text: Hello } }
    answer: { result: { text: Hello } }
    rule: options/take-effect
  - ask: { method: com.example/echo, params: { text: 5 } }
    answer: { error: { code: -32602 } }
    rule: options/take-effect
