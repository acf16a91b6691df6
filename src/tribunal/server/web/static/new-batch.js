// A table is filed only after a dry run, and exactly as it was checked.
import { attempt, clearErrors, go, onSubmit, post, upload } from "./api.js";
import { element } from "./dom.js";

const OPTION = /\b(columns|decimal.?mark|date.?order|ratios|reference|sheet)\b/i;
const byId = (id) => document.getElementById(id);
const [form, checked, fileButton] = [byId("batch"), byId("checked"), byId("file")];
const count = (number) => number.toLocaleString("en");
let request = null;
let edits = 0;

function showPack() {
  for (const part of form.querySelectorAll("[data-for]")) {
    part.hidden = part.disabled = part.dataset.for !== form.elements.packId.value;
  }
}

function forget() {
  edits += 1;
  checked.hidden = true;
  showPack();
}

function figures({ rows, toDecide, decidedBefore, unfinished, repeats, errors }) {
  const always = { Rows: rows, "To decide": toDecide, "With errors": errors };
  const sometimes = { "Decided before": decidedBefore, Unfinished: unfinished, Repeated: repeats };
  const shown = [...Object.entries(always), ...Object.entries(sometimes).filter(([, number]) => number)];
  const figure = ([name, number]) => element("div", {}, element("dt", {}, name), element("dd", {}, count(number)));
  return element("dl", { class: "figures" }, ...shown.map(figure));
}

function* remarks({ forecast: { estimate, errors, problems }, notRead, hasIds }) {
  const notice = (tone, ...content) => element("div", { class: `notice ${tone}` }, ...content);
  if (estimate) {
    const { calls, tokensIn, tokensOut, costUsd } = estimate;
    const cost = costUsd === null ? "at a price that is not known" : `for about $${Number(costUsd).toFixed(2)}`;
    yield notice("accent", `About ${count(calls)} calls and ${count(tokensIn + tokensOut)} tokens, ${cost}.`);
  }
  if (notRead.length) yield notice("", `These columns will not be read: ${notRead.join(", ")}.`);
  if (!hasIds) yield notice("", "The table has no column of ids, so a row will be known by what it says. If it has one under another header, name that under “How to read it”.");
  if (errors) {
    const some = problems.length < errors ? ` Here are the first ${problems.length}.` : "";
    const list = element("ul", { class: "faults", tabindex: 0, "aria-label": "Errors" }, ...problems.map((it) => element("li", {}, it)));
    yield notice("bad", element("b", {}, `Rows with errors will get no hearing.${some}`), list);
  }
}

/** Open the reading options if a message names one of them. */
function offerOptions(messages) {
  if (messages.some((it) => OPTION.test(it))) byId("reading").open = true;
}

onSubmit(form, async (given) => {
  const began = edits;
  checked.hidden = true;
  request = { ...given, file: await upload(form.elements.file.files[0]) };
  const found = await post("/api/batches/check", request).catch((error) => {
    offerOptions([error.message]);
    throw error;
  });
  if (edits !== began) return;
  offerOptions(found.forecast.problems);
  byId("forecast").replaceChildren(figures(found.forecast), ...remarks(found));
  fileButton.disabled = found.forecast.errors === found.forecast.rows;
  clearErrors(checked);
  checked.hidden = false;
  checked.focus();
});

fileButton.addEventListener("click", () => {
  attempt(checked, async () => go(`/batches/${(await post("/api/batches", request)).batchId}`), fileButton);
});
form.addEventListener("input", forget);
addEventListener("pageshow", showPack);
showPack();
