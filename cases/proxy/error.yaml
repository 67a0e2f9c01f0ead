title: An error reaches the application as an error, with its code, message and data
since: 2
client: { proxy: true }
steps:
  - do: call
    as: call
  - reply: { error: { code: -32602, message: There is no such number, data: { field: b } } }
  - await: call
    returns: { error: { code: -32602, message: { $contains: There is no such number }, data: { field: b } } }
    rule: proxy/passes-errors
