title: A change is announced only by a client that has declared roots
client: { roots: [frontend], listChanged: true }
steps:
  - do: { set_roots: [backend] }
  - pause: 100ms
  - do: call
