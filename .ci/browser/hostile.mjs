// @ts-check
// Prints a JSON result with markup and terminal escapes before every free string: node hostile.mjs RESULT.json
import { readFileSync } from "node:fs";

const HOSTILE = `</script><b>x\u001b[2J\0\r\n::error::y </template>"'><img src=x onerror=alert(1)>`;
/** Enumerations, and the parts of the evidence, which must stay an excerpt of its message. */
const KEPT = ["revision", "transport", "verdict", "from", "change", "http", "before", "marked", "after"];

/** @type {(key: string, value: unknown) => unknown} */
const infect = (key, value) => (typeof value === "string" && !KEPT.includes(key) ? HOSTILE + value : value);

console.log(JSON.stringify(JSON.parse(readFileSync(process.argv[2], "utf8"), infect)));
