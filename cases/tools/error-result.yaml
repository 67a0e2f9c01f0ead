title: A result that is flagged as an error reaches the application as one, and the call is not repeated
since: 2
probe: error-result
steps:
  - do: call
    as: call
  - forbid: { method: tools/call }
    rule: tools/call-not-repeated
  - reply: { result: { isError: true, content: &content [{ type: text, text: The disk is full }] }, always: true }
  - await: call
    returns:
      $either: [{ ok: { isError: true, content: *content } }, { error: { message: { $contains: The disk is full } } }]
    rule: tools/errors-reach-application
  - do: { request: { method: tools/list } }
    rule: tools/errors-reach-application
