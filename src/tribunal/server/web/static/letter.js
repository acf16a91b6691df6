// One letter. Its text follows its fields, and only the text that is on screen can go out.
import { Refusal, download, onSubmit, post } from "./api.js";
import { announce, redraw } from "./dom.js";

const [form, text, lacks, saved] = ["letter", "preview", "lacks", "saved"].map((id) => document.getElementById(id));
const address = `/api/runs/${form.dataset.run}`;
const inputs = [...form.querySelectorAll("input")];
const changed = () => Object.fromEntries(inputs.filter((it) => it.value !== it.defaultValue).map((it) => [it.name, it.value]));
let [{ digest }, turn, timer] = [form.dataset, 0];

async function preview(fields) {
  const mine = ++turn;
  const letter = await post(`${address}/letter`, { fields }).catch((fault) => ({ fault }));
  if (mine !== turn) return letter;
  digest = letter.digest;
  text.textContent = letter.text ?? "";
  lacks.hidden = Boolean(letter.text);
  lacks.textContent = letter.fault?.message ?? `It still lacks: ${letter.lacks.join(", ").replaceAll("_", " ")}.`;
  // A sent letter that is corrected takes today's date.
  const day = form.querySelector("[name=date]");
  if (letter.fields && !("date" in fields)) day.value = day.defaultValue = letter.fields.find((it) => it.name === "date").value;
  return letter;
}

form.addEventListener("input", () => {
  saved.textContent = "";
  clearTimeout(timer);
  timer = setTimeout(() => preview(changed()), 300);
});

onSubmit(form, async (_, { value }) => {
  clearTimeout(timer);
  const [fields, seen] = [changed(), digest];
  const letter = await preview(fields);
  if (letter.fault) throw letter.fault;
  await post(`${address}/letter/fields`, { fields });
  saved.textContent = "Saved.";
  if (value === "saved") return;
  if (!letter.text) throw new Refusal("Fill this in.", { field: letter.lacks[0] });
  if (letter.digest !== seen) throw new Refusal("The letter has just changed. Read it, and press again.");
  if (value === "sent") {
    await post(`${address}/letter/sent`, { fields, digest: seen });
    await redraw("sending");
    document.getElementById("sending").focus();
    return announce("It is recorded as sent.");
  }
  const named = Object.entries(fields).map(([name, it]) => [`fields[${name}]`, it]);
  await download("GET", `${address}/export?${new URLSearchParams([["format", value], ...named])}`);
});
