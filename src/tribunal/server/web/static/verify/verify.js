// Verifying a file or a stored run, tampering with a copy, and replaying a file.
import { attempt, onSubmit, post, Refusal, send, upload, values } from "../api.js";
import { announce } from "../dom.js";
import { parsed } from "../theatre/morph.js";
import { Player } from "../theatre/player.js";

const byId = (id) => document.getElementById(id);
const [form, chooser] = [byId("check"), byId("file")];
const drawn = async (path, body) => parsed(await (await send("POST", path, body)).text());
let chosen = null;

async function check() {
  const { head, key, run } = values(form);
  const checking = chosen;
  if (!chosen && run) return location.assign(`/verify?${new URLSearchParams(values(form))}`);
  if (!chosen) throw new Refusal("Choose a record first.", { field: chooser });
  byId("result").replaceChildren(); // Another file's result must not stand beside this one's name.
  const request = { file: await upload(checking), head, key };
  const result = await drawn("/verify/findings", request);
  if (chosen !== checking) return check();
  byId("result").replaceWith(result);
  offerNextSteps(request);
  byId("conclusion").focus();
}

/** `request` is what was verified, if that was a file. */
function offerNextSteps(request) {
  const { run, head } = byId("result").dataset;
  byId("replay")?.addEventListener("click", ({ target }) => {
    attempt(byId("replayer"), () => replay(request), target);
  });
  if (!byId("tamper")) return;
  onSubmit(byId("tamper"), async ({ seq }, button) => {
    const copy = { ...(run ? { runId: run } : { file: request.file }), head };
    const how = { seq: seq === undefined ? null : Number(seq), rehash: button.value === "rehash" };
    const tampered = await drawn("/verify/tampered", { ...copy, ...how });
    byId("tampered").replaceWith(tampered);
    tampered.scrollIntoView({ block: "nearest" });
    announce(tampered.querySelector(".conclusion").textContent);
  });
}

async function replay(request) {
  const { page, frames } = await post("/verify/replay", request);
  byId("replaying").replaceChildren(parsed(page));
  showTheatre(true);
  const player = new Player(byId("theatre"));
  player.add(frames, false);
  player.start(true);
  scrollTo(0, 0);
  byId("play").focus({ preventScroll: true });
  byId("leave").addEventListener("click", leave);
}

function leave() {
  byId("replaying").replaceChildren();
  showTheatre(false);
  byId("replay")?.focus();
}

function showTheatre(shown) {
  byId("verifying").hidden = shown;
  for (const name of ["wide", "playhouse"]) byId("main").classList.toggle(name, shown);
}

onSubmit(form, check);
// Emptied first, so that a file which has been edited can be chosen again.
chooser.addEventListener("click", () => (chooser.value = ""));
chooser.addEventListener("change", () => {
  if (!chooser.files.length) return;
  [chosen] = chooser.files;
  attempt(form, check);
});

const carriesFiles = (event) => event.dataTransfer.types.includes("Files");
document.addEventListener("dragover", (event) => {
  if (!carriesFiles(event)) return;
  event.preventDefault();
  form.classList.add("dragging");
});
document.addEventListener("dragleave", () => form.classList.remove("dragging"));
document.addEventListener("drop", (event) => {
  if (!carriesFiles(event)) return;
  event.preventDefault();
  form.classList.remove("dragging");
  leave();
  const { files } = event.dataTransfer;
  if (files.length === 1) [chosen] = chooser.files = files;
  attempt(form, () => {
    if (files.length !== 1) throw new Refusal("Drop one record at a time.");
    return check();
  });
});

offerNextSteps();
