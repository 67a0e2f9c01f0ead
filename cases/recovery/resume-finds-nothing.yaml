title: A call ends when the GET that resumes it finds nothing to resume
since: 3
revisions: 2025-11-25
transports: [http]
after: [resume]
server: { habits: [priming, event-ids], retryMs: 10 }
steps:
  - do: call
    as: call
  - ask: ping
  - disrupt: { answer-get: 204 }
  - disrupt: drop
  - await: call
    rule: lifecycle/lost-call-ends
