title: The client does not ask for prompts or resources that the server did not declare
revisions: 2024-11-05..2025-11-25
server: { capabilities: { tools: {} } }
steps:
  - do: call
