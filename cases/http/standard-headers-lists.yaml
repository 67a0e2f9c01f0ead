title: Listing and using tools, resources and prompts all name their method in a header
since: 2
revisions: 2026-07-28..
transports: [http]
official: { scenario: http-standard-headers }
steps:
  - do: { request: { method: tools/list } }
  - do: call
  - do: { request: { method: resources/list } }
  - do: { request: { method: resources/read } }
  - do: { request: { method: prompts/list } }
  - do: { request: { method: prompts/get } }
