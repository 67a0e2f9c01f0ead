title: The message of an error response reaches the application
since: 3
steps:
  - do: call
    as: call
  - reply: { error: { code: -32602, message: The region is unknown } }
  - await: call
    returns:
      $either:
        - { error: { message: { $contains: The region is unknown } } }
        - { ok: { isError: true, content: [{ text: { $contains: The region is unknown } }] } }
    rule: jsonrpc/error-message-reaches-application
