title: The server gets the variable and the directory that the application gave
since: 3
transports: [stdio]
client: { environment: given }
steps:
  - do: call
