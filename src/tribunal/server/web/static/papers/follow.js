// Keeps a paper's page up to date. The event stream says when, and the server draws what.
import { announce, element } from "../dom.js";
import { morph } from "../theatre/morph.js";

const REST_MS = 300;
const RETRY_MS = 5000;
// A panel's leaving is no event, so it has to be looked for.
const AT_WORK_MS = 2000;

const standing = document.getElementById("standing");
const stale = element("p", { class: "notice note stale", role: "status" }, "This page is not up to date. It keeps trying, or you can load it again.");
const news = () => ["status", "next-title"].map((id) => document.getElementById(id).textContent.trim()).join(". ");
const pause = (ms) => new Promise((resolve) => setTimeout(resolve, ms));
let stream, timer, drawing, wanted;

async function redraw() {
  const response = await fetch(location.href);
  if (!response.ok || response.redirected) throw new Error("This page could not be updated.");
  const page = new DOMParser().parseFromString(await response.text(), "text/html");
  const before = news();
  for (const fresh of page.querySelectorAll("[data-part]")) {
    const old = document.getElementById(fresh.id);
    if (!old || old === fresh) continue;
    if (!("key" in fresh.dataset)) morph(old, fresh);
    else if (old.dataset.key !== fresh.dataset.key) replace(old, fresh);
  }
  document.title = page.title;
  if (news() !== before) announce(news());
}

function replace(old, fresh) {
  const focused = old.contains(document.activeElement);
  old.replaceWith(fresh);
  if (!focused) return;
  fresh.tabIndex = -1;
  fresh.focus({ preventScroll: true });
}

/** Redraw now, or once more after the redraw that is under way. */
async function refresh() {
  wanted = true;
  if (drawing) return;
  drawing = true;
  while (wanted) {
    wanted = false;
    await redraw().then(() => stale.remove(), () => standing.before(stale));
    await pause(REST_MS);
  }
  drawing = false;
  follow();
}

/** A hidden tab lets go of its stream, since a browser has only six connections to a server. */
function follow() {
  const { paper, events, open, atWork } = standing.dataset;
  clearTimeout(timer);
  if (stream && (open === undefined || document.hidden || stream.readyState === EventSource.CLOSED)) {
    stream.close();
    stream = null;
  }
  if (document.hidden) return;
  if (stale.isConnected) timer = setTimeout(refresh, RETRY_MS);
  else if (atWork !== undefined) timer = setTimeout(refresh, AT_WORK_MS);
  if (stream || open === undefined || stale.isConnected) return;
  stream = new EventSource(`/api/runs/${paper}/events?afterSeq=${events - 1}`);
  stream.addEventListener("ledger", refresh);
  stream.addEventListener("error", () => {
    clearTimeout(timer);
    timer = setTimeout(refresh, AT_WORK_MS);
  });
}

addEventListener("paper-changed", refresh);
document.addEventListener("visibilitychange", () => (document.hidden ? follow() : refresh()));
follow();
