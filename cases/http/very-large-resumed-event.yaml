title: A call ends when its resumed stream brings an event of two megabytes
since: 3
revisions: 2025-11-25
transports: [http]
after: [resume]
client: { errors: true }
server: { habits: [priming], retryMs: 1 }
steps:
  - { do: call, as: call }
  - disrupt: drop
  - expect: { http: { method: GET, headers: { last-event-id: $present } } }
    until: call
  - reply: { result: { content: [{ type: text, text: { $text: 2000000 } }] } }
  - await: call
    returns: { $either: [{ ok: $present }, { error: $present }] }
    rule: lifecycle/lost-call-ends
