title: Unknown members of a result, of its content and of its _meta are ignored
since: 2
steps:
  - do: call
    as: call
  - reply:
      result:
        content: [{ type: text, text: The sum of 1 and 2 is 3, surprise: true }]
        surprise: { detail: [1, null] }
        _meta: { com.example/trace: "1" }
  - await: call
    returns: { ok: { content: [{ text: The sum of 1 and 2 is 3 }] } }
    rule: jsonrpc/ignores-unknown-members
