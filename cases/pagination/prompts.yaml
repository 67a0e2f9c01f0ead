title: A list of prompts in pages is read to its end, or handed over with its cursor
since: 2
server:
  pages: [{ items: 1, next: second }]
steps:
  - do: { request: { method: prompts/list } }
    rule: prompts/follows-pages
