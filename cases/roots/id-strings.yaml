title: String ids come back exactly, even those that look like numbers or like nothing
revisions: 2024-11-05..2025-11-25
client: { roots: [app] }
steps:
  - ask: { method: roots/list, id: "42" }
  - ask: { method: roots/list, id: "007" }
  - ask: { method: roots/list, id: " Padded " }
  - ask: { method: roots/list, id: "naïve/\"😀\"" }
  - ask: { method: roots/list, id: "" }
