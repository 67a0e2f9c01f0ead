title: What each end declares is declared to the other
since: 2
client: { proxy: true, roots: [app], listChanged: true, sampling: {}, elicitation: {} }
server:
  capabilities:
    tools: { listChanged: true }
    prompts: { listChanged: true }
    resources: { subscribe: true, listChanged: true }
    logging: {}
steps:
  - do: call
