title: Two requests that draw 404 together both end
since: 3
revisions: 2025-03-26..2025-11-25
transports: [http]
after: [session, overlap]
steps:
  - do: call
  - disrupt: expire-session
  - do: { request: { method: tools/list } }
    as: tools
  - do: { request: { method: prompts/list } }
    as: prompts
  - await: tools
    rule: http/error-ends-call
  - await: prompts
    rule: http/error-ends-call
  - do: { request: { params: { name: add_numbers, arguments: { a: 3, b: 4 } } } }
    optional: true
