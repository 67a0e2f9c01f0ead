title: A call ends when its response is an event of two megabytes
since: 3
revisions: 2025-11-25
transports: [http]
client: { errors: true }
server: { habits: [sse-replies] }
steps:
  - { do: call, as: call }
  - reply: { result: { content: [{ type: text, text: { $text: 2000000 } }] } }
  - await: call
    returns: { $either: [{ ok: $present }, { error: $present }] }
    rule: lifecycle/lost-call-ends
