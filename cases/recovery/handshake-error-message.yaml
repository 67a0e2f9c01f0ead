title: The reason for a refused handshake reaches the application
since: 3
revisions: ..2025-11-25
server: { hold: [initialize] }
steps:
  - do: connect
    as: connecting
  - expect: { method: initialize }
    as: handshake
  - reply: { error: { code: -32603, message: The licence has run out }, always: true }
    to: handshake
  - await: connecting
    returns: { error: { message: { $contains: The licence has run out } } }
    rule: jsonrpc/error-message-reaches-application
