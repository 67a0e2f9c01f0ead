title: The client does not ask for prompts that the server did not declare
since: 2
revisions: 2026-07-28..
server: { capabilities: { tools: {} } }
steps:
  - do: call
