title: The client connects, makes a call and closes
probe: connect
steps:
  - do: call
