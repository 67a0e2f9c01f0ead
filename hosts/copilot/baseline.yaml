# Findings that mcp-proctor excuses.
format: 1
known:
- rule: http/error-ends-call
  case: http/error-without-id
  reason: A call hangs after a 413 whose error has a null id.
- rule: http/parses-event-stream
  case: http/sse-unknown-field
  reason: An unknown field in an event closes the transport.
- rule: http/reads-media-types
  case:
  - http/media-type-json
  - http/media-type-stream
  reason: It refuses media types that are not in lower case.
- rule: roots/unsupported-is-32601
  case:
  - roots/server-cannot-widen
  - roots/unsupported
  reason: It has no roots, and answers with an empty list.
- rule: stdio/shutdown-closes-stdin-first
  case: stdio/shutdown
  flaky: true
  reason: It kills the server at once, which sees the end of its stdin only about half the time.
- rule: versioning/disconnect-on-unsupported
  case: versioning/unknown-version
  reason: It goes on with a server that answers with version 1999-01-01.
- rule: host/content-reaches-model
  case: host/content
  reason: An image and a resource link do not reach a model that it does not know.
- rule: host/error-is-told-as-error
  case: host/tool-error
  reason: It gives the model the text of a tool's error as an ordinary result.
- rule: host/instructions-reach-model
  case:
  - host/instructions
  - jsonrpc/full-introduction
  - lifecycle/rich-server
  reason: It does not give the model the server's instructions.
- rule: http/error-ends-call
  case: recovery/accepted-without-answer
  reason: A call that gets 202 and no response hangs.
- rule: host/error-is-told-as-error
  case:
  - real/go-sdk-1-6
  - real/go-sdk-1-7
  - real/typescript-sdk-1
  - real/typescript-sdk-2
  reason: It gives the model the text of a tool's error as an ordinary result.
- rule: host/lost-server-is-started-again
  case: host/server-is-started-again
  reason: It withdraws the tools of a server that has exited, and does not start it again.
