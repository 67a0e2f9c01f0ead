title: When the server goes in mid-call, the application's call fails
since: 3
client: { proxy: true }
server: { habits: [sse-replies] }
ends: true
steps:
  - do: call
    as: call
  - disrupt: drop
  - await: call
    # A proxy that makes the call again may get its result.
    returns: { $either: [{ error: $present }, { ok: { isError: true } }, { ok: { content: [{ text: The sum of 1 and 2 is 3 }] } }] }
    rule: proxy/passes-server-end
