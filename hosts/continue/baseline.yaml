# Findings that mcp-proctor excuses.
format: 1
known:
- rule: host/call-reaches-its-server
  case: host/servers-share-a-tool
  reason: It offers tools without their server's name, so the model cannot choose between two of one name.
- rule: host/error-is-told-as-error
  case:
  - host/tool-error
  - real/typescript-sdk-1
  - real/typescript-sdk-2
  reason: It gives the model the text of a tool's error as an ordinary result.
- rule: host/every-page-reaches-model
  case: host/second-page
  reason: It ignores nextCursor.
- rule: host/every-tool-reaches-model
  case: host/servers-share-a-tool
  reason: It offers tools without their server's name, so of two with one name the model gets one.
- rule: host/instructions-reach-model
  case:
  - host/instructions
  - jsonrpc/full-introduction
  - lifecycle/rich-server
  reason: It does not give the model the server's instructions.
- rule: host/structured-content-reaches-model
  case: host/structured-content
  reason: It gives the model a result's content, but not its structured content.
- rule: http/delete-ends-session
  transport: http
  reason: It exits without a DELETE.
- rule: http/reads-media-types
  case:
  - http/media-type-json
  - http/media-type-stream
  reason: It refuses a media type with capitals, such as Application/JSON or Text/Event-Stream.
- rule: http/reconnects-after-server-close
  case: http/resume-twice
  reason: It forgets the last event id when a resumed stream ends without an event.
- rule: http/reinitialize-after-404
  case: host/lost-session
  reason: After a 404 it keeps the lost session's id, and does not initialize again.
- rule: lifecycle/lost-call-ends
  case:
  - recovery/resume-finds-nothing
  - recovery/resume-not-offered
  - recovery/resume-refused
  - recovery/server-leaves
  transport: http
  reason: A call whose stream is gone waits on until its time limit.
- rule: http/no-needless-resumption
  case: recovery/nothing-to-resume
  reason: It resumes a stream that has brought an error.
