title: A call ends when the GET that resumes it is refused again and again
since: 3
revisions: 2025-11-25
transports: [http]
after: [resume]
server: { habits: [priming, event-ids], retryMs: 10 }
steps:
  - do: call
    as: call
  - ask: ping
  - disrupt: { answer-get: 503 }
  - disrupt: drop
  - await: call
    rule: lifecycle/lost-call-ends
