title: Connecting ends when the probe draws 200 with a page of HTML
since: 3
revisions: 2025-11-25
transports: [http]
breaks: it answers with neither JSON nor an event stream
ends: true
client: { detects: version, errors: true }
server: { hold: [server/discover] }
steps:
  - { do: connect, as: connecting }
  - { expect: { method: server/discover }, as: probe, until: connecting }
  - reply: { status: 200, headers: { content-type: "text/html" }, body: <h1>Sign in</h1> }
    to: probe
  - await: connecting
    returns: { $either: [{ ok: $present }, { error: $present }] }
    rule: jsonrpc/invalid-message-hangs-nothing
