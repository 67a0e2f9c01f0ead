title: Letters beyond ASCII are percent-encoded as UTF-8
client: { roots: [naïve, 世界, 🌳] }
steps:
  - ask: roots/list
