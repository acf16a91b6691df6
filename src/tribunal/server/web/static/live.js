// Keeps #live up to date for as long as the server marks it `data-live`.
import { announce, element, redraw } from "./dom.js";

const EVERY_MS = 1500;
const region = () => document.getElementById("live");
const stale = element("p", { class: "notice note stale", role: "status" }, "This page is not up to date. It keeps trying, or you can load it again.");

while ("live" in region().dataset) {
  await new Promise((resolve) => setTimeout(resolve, stale.isConnected ? 4 * EVERY_MS : EVERY_MS));
  if (document.hidden) continue;
  await redraw("live").then(() => stale.remove(), () => region().before(stale));
  const { live, done } = region().dataset;
  if (live === undefined && done) announce(done);
}
