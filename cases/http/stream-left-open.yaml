title: A response is taken from an event stream that the server leaves open
since: 2
transports: [http]
breaks: it does not end a call's stream after the response, which it should
server: { habits: [open-streams] }
steps:
  - do: call
    rule: http/reply-needs-no-stream-end
