title: The type of a reply is found in a header of any letter case
revisions: 2026-07-28..
transports: [http]
server: { habits: [lower-case-headers, sse-replies] }
steps:
  - do: call
    rule: http/header-names-ignore-case
