title: Each of several requests is answered under its own key, exactly as spelled
revisions: 2026-07-28..
client: { roots: [app] }
steps:
  - ask:
      - { method: roots/list, id: "0" }
      - { method: roots/list, id: Roots }
      - { method: roots/list, id: roots }
      - { method: roots/list, id: " a/b.c é " }
