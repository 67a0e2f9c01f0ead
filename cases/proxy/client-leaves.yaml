title: When the application leaves in mid-call, the server is let go
since: 2
client: { proxy: true }
server: { habits: [sse-replies] }
steps:
  - do: call
    as: call
  - do: close
  - expect:
      $either:
        - { method: notifications/cancelled }
        - { http: { method: DELETE } }
        - { event: input-closed }
        - { event: closed }
    rule: proxy/passes-client-end
  - await: call
