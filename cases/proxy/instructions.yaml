title: The server's instructions reach the application
since: 2
client: { proxy: true }
server:
  results:
    initialize: { instructions: Add with add_numbers. }
    server/discover: { instructions: Add with add_numbers. }
steps:
  - do: connect
    as: connecting
  - await: connecting
    returns: { ok: { instructions: { $contains: Add with add_numbers. } } }
    rule: proxy/passes-instructions
