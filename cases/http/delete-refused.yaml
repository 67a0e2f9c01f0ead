title: A 405 for the DELETE is not a failure
revisions: 2024-11-05..2025-11-25
transports: [http]
after: [delete]
server: { habits: [no-delete] }
steps:
  - do: call
  - do: close
    rule: http/tolerates-delete-405
