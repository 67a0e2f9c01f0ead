// Counts how often each probe is passed, as lines of "PROBE COUNT" in the file that MUTANT_HITS names.
// A probe's first hit is written at once, since the adapter may be killed.
import { appendFileSync } from "node:fs";

const file = String(process.env.MUTANT_HITS);
/** @type {Map<number, number>} */
const laterHits = new Map();

/** @param {number} probe */
export function hit(probe) {
  const count = laterHits.get(probe);
  if (count === undefined) appendFileSync(file, `${probe} 1\n`);
  laterHits.set(probe, count === undefined ? 0 : count + 1);
}

process.on("exit", () => appendFileSync(file, [...laterHits].map(([probe, count]) => `${probe} ${count}\n`).join("")));
