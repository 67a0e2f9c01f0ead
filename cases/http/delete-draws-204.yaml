title: Closing ends when the DELETE draws 204
since: 3
revisions: 2025-11-25
transports: [http]
after: [delete]
client: { errors: true }
server:
  answers:
    delete: { status: 204 }
steps:
  - do: call
  - { do: close, as: closing }
  - await: closing
    returns: { $either: [{ ok: $present }, { error: $present }] }
    rule: lifecycle/stays-usable
