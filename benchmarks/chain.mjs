// The baseline: parse each ledger in a folder, sort keys deeply, stringify, and hash with SHA-256.
import { createHash } from "node:crypto";
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";

function sorted(value) {
  if (value === null || typeof value !== "object") return value;
  if (Array.isArray(value)) return value.map(sorted);
  const copy = {};
  for (const key of Object.keys(value).sort()) copy[key] = sorted(value[key]);
  return copy;
}

function intact(events) {
  let previous = "0".repeat(64);
  return events.every(({ hash, ...event }, seq) => {
    const linked = event.prevHash === previous && event.seq === seq;
    previous = createHash("sha256").update(JSON.stringify(sorted(event))).digest("hex");
    return linked && previous === hash;
  });
}

const folder = process.argv[2];
const names = readdirSync(folder);
const good = names.filter((name) => intact(JSON.parse(readFileSync(join(folder, name), "utf8"))));
console.log(`${good.length} intact`);
