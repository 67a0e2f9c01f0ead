title: A call that draws 404 in every new session ends
since: 3
revisions: 2025-03-26..2025-11-25
transports: [http]
after: [error-status]
steps:
  - do: call
    as: call
  - reply: { status: 404, always: true }
  - await: call
    rule: http/error-ends-call
