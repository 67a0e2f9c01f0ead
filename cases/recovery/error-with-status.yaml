title: The message of an error that comes with HTTP 400 or 500 reaches the application
since: 3
transports: [http]
after: [error-status]
steps:
  - do: call
    as: call
  - reply: { status: 400, error: { code: -32602, message: The region is unknown } }
  - await: call
    returns:
      $either:
        - { error: { message: { $contains: The region is unknown } } }
        - { ok: { isError: true, content: [{ text: { $contains: The region is unknown } }] } }
    rule: jsonrpc/error-message-reaches-application
  - do: { request: { params: { name: add_numbers, arguments: { a: 20, b: 2 } } } }
    as: again
  - reply: { status: 500, error: { code: -32603, message: The disk is full } }
  - await: again
    returns:
      $either:
        - { error: { message: { $contains: The disk is full } } }
        - { ok: { isError: true, content: [{ text: { $contains: The disk is full } }] } }
    rule: jsonrpc/error-message-reaches-application
