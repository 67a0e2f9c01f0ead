title: Roots, sampling and elicitation in one result are each answered under their own key
revisions: 2026-07-28..
client: { roots: [app], sampling: {}, elicitation: {} }
steps:
  - ask:
      - { method: elicitation/create, id: roots }
      - { method: roots/list, id: sampling }
      - { method: sampling/createMessage, id: elicitation }
    state: mixed
