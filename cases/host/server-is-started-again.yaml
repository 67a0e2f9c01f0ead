title: The server exits in mid-call, and the model can use it again at the next prompt
since: 3
revisions: 2026-07-28..
transports: [stdio]
client: { model: true }
steps:
  - do: call
    as: call
  - disrupt: restart
  - await: call
    rule: lifecycle/lost-call-ends
  # A host may wait a while before it starts the server.
  - pause: 3s
  - do: next_prompt
  - do: try_call
  # A library may leave this to its application, and a host is the application.
  - do: call
    rule: host/lost-server-is-started-again
