title: More output on stderr than a pipe holds does not disturb a call
transports: [stdio]
server: { habits: [stderr-noise] }
steps:
  - do: call
    rule: stdio/tolerates-stderr
