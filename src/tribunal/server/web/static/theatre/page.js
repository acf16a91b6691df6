// The page of a stored run.
import { redraw } from "../dom.js";
import { Feed } from "./feed.js";
import { Player } from "./player.js";
import { offerRecord } from "./record.js";
import { showPresent, takePart } from "./voice.js";

const root = document.getElementById("theatre");
const { run, play } = root.dataset;
const player = new Player(root);
const feed = new Feed(run, take, showTrouble);
const arrived = [];
let started = false;
let askedAt = 0;

async function take(stretch) {
  arrived.push(stretch.frames);
  if (stretch.more) return;
  player.add(arrived.splice(0).flat(), stretch.open);
  if (!started) player.start(playsFromTheTop());
  started = true;
  if (!root.classList.contains("open")) return;
  showPresent(stretch);
  askedAt = performance.now() - stretch.waited;
  showWait();
  if (stretch.open) return;
  // Facts may have been found in the documents since the page was drawn.
  const found = root.querySelector(".exhibit") ? ["the-case", "reckoning"] : [];
  await redraw("standing", "reasons", "record", ...found);
  root.classList.remove("open");
  root.classList.toggle("unseated", "unseated" in document.getElementById("standing").dataset);
  offerRecord(run);
}

/** A hearing that was just filed plays through, but not again on the way back to it. */
function playsFromTheTop() {
  if (play !== "once") return play !== "0";
  const seen = sessionStorage.getItem("played") === run;
  sessionStorage.setItem("played", run);
  return !seen;
}

function showWait() {
  const seconds = Math.floor((performance.now() - askedAt) / 1000);
  const words = seconds < 60 ? `${seconds} s` : `${Math.floor(seconds / 60)} min ${seconds % 60} s`;
  root.style.setProperty("--waited", started && seconds > 1 ? `" ${words}"` : "none");
}

function showTrouble(text) {
  const label = document.getElementById("trouble");
  if (label.textContent !== text) label.textContent = text;
  if (text && !started) root.classList.remove("unseen");
}

if (root.classList.contains("open")) takePart(root, run, () => feed.nudge(), () => player.skip());
else offerRecord(run);
if (root.classList.contains("open")) setInterval(showWait, 1000);
feed.follow();
