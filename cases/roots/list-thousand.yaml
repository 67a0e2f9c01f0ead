title: A thousand roots are listed without any being cut off
client: { roots: [{ many: 1000 }] }
steps:
  - ask: roots/list
