title: Roots are supplied in a round trip on prompts/get
revisions: 2026-07-28..
despite: [roots/list]
client: { roots: [app] }
steps:
  - do: { request: { method: prompts/get, params: { name: greeting, arguments: { who: "0" } } } }
    as: call
  - ask: roots/list
    state: prompt
