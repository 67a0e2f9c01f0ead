title: An event with several data lines is read whole when it is cut between CR and LF
since: 3
transports: [http]
server: { habits: [split-writes, crlf, multi-line] }
steps:
  - do: call
    as: call
  - reply: { result: { content: [{ type: text, text: "naïve \"世界\"\u2028😀" }] } }
  - await: call
    returns: { ok: { content: [{ text: "naïve \"世界\"\u2028😀" }] } }
    rule: http/parses-event-stream
