title: The application's middleware can change the answer to a request of the server's
since: 3
revisions: 2025-11-25..
transports: http
client: { roots: [app], options: { incomingMiddleware: blue } }
steps:
  - ask: roots/list
    answer: { result: { roots: [{ uri: $present }], _meta: { com.example/mark: blue } } }
    rule: options/take-effect
