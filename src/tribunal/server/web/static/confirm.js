// Settling facts. A candidate fills in its fact, and where there is only one question, confirms it.
import { Refusal, attempt, keepTyped, onSubmit } from "./api.js";
import { documents } from "./documents.js";
import { announce } from "./dom.js";
import { file } from "./filing.js";
import { factsOf, fill } from "./lists.js";

const form = document.getElementById("confirm");
const [address, late] = [`/api/runs/${form.dataset.run}/confirm`, document.getElementById("late")];
const confirm = (facts) => file(form, address, { facts, note: form.elements.note.value.trim() });

function showChosen(question, chosen) {
  for (const { id } of question.querySelectorAll("[data-fact]")) {
    for (const button of document.querySelectorAll(`[data-offer="${id}"]`)) button.ariaPressed = String(id === chosen);
  }
}

function choose(offer) {
  const [question, value] = [offer.closest("[data-question]"), JSON.parse(offer.dataset.typed)];
  const [list, struck] = ["[data-list]", "[name=struck]"].map((it) => question.querySelector(it));
  if (struck) struck.checked = false;
  if (list) fill(list, value);
  else question.querySelector("[name^='facts.']").value = value;
  if (!("alone" in form.dataset)) showChosen(question, offer.id);
  announce(`${question.querySelector("h2").textContent}: ${offer.textContent}.`);
}

document.querySelector(".checking").addEventListener("click", ({ target }) => {
  const button = target.closest("[data-offer]");
  if (!button) return;
  const offer = document.getElementById(button.dataset.offer);
  if (!("alone" in form.dataset) || "copyOnly" in button.dataset) return choose(offer);
  attempt(form, () => confirm({ [offer.dataset.fact]: JSON.parse(offer.dataset.typed) }), offer);
});

form.addEventListener("input", ({ target }) => {
  const question = target.closest("[data-question]");
  if (!question) return;
  if (!("alone" in form.dataset)) showChosen(question);
  const struck = question.querySelector("[name=struck]");
  if (struck && target !== struck) struck.checked = false;
});

keepTyped(form);
onSubmit(form, async ({ struck = [] }) => {
  const facts = factsOf(form);
  for (const name of struck) facts[name] = "none";
  if (!Object.keys(facts).length) throw new Refusal("Choose a value, or type one in.");
  await confirm(facts);
});

onSubmit(late, async () => {
  const added = await documents();
  if (!added.length) throw new Refusal("Upload a file, or paste its text.");
  await file(late, address, { documents: added });
});

// A long document opens at the best candidate that it holds.
for (const text of document.querySelectorAll("#papers .text")) {
  const best = [...form.querySelectorAll(".offer a")].map((it) => text.querySelector(it.hash)).find(Boolean);
  if (best) text.scrollTop = best.offsetTop - text.clientHeight / 3;
}
