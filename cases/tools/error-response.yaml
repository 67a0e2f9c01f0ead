title: An error response reaches the application, and the call is not repeated
since: 2
steps:
  - do: call
    as: call
  - forbid: { method: tools/call }
    rule: tools/call-not-repeated
  - reply: { error: { code: -32603, message: The disk is full, data: [not, an, object] }, always: true }
  - await: call
    returns: { $either: [{ error: $present }, { ok: { isError: true } }] }
    rule: tools/errors-reach-application
  - do: { request: { method: tools/list } }
    rule: tools/errors-reach-application
