title: A tool's schema reaches the model whole
since: 2
client: { model: true }
server:
  tools:
    - name: book_room
      description: Books a room.
      inputSchema:
        type: object
        properties:
          code: { type: string, pattern: "^[A-Z]+$", minLength: 2 }
          nights: { type: integer, minimum: 1, default: 2 }
          floor: { type: [integer, "null"] }
          guest: { $ref: "#/$defs/guest" }
          bed: { oneOf: [{ const: single }, { const: double }] }
        required: [code]
        $defs:
          guest: { type: object, properties: { name: { type: string } } }
steps:
  - do: call
