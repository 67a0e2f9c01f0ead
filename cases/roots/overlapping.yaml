title: Roots are a union, so nested ones may be listed or merged
client: { roots: [app/src, app, app-docs] }
steps:
  - ask: roots/list
