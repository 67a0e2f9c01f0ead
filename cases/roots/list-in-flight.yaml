title: Several requests in flight each get their own answer
revisions: 2024-11-05..2025-11-25
client: { roots: [app] }
steps:
  - ask:
      - { method: roots/list, id: 71 }
      - { method: roots/list, id: "71" }
      - { method: roots/list, id: 70 }
      - { method: roots/list, id: last }
