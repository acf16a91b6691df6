// Buttons that file one of a pack's examples, on the terms that the page's form has, if it has one.
import { attempt, go, postOnce, values } from "./api.js";

const part = document.querySelector("[data-examples]");
const terms = document.getElementById("terms");

part?.addEventListener("click", ({ target }) => {
  const button = target.closest("[data-example]");
  if (button) attempt(part, () => hear(button.dataset), button);
});

async function hear({ pack, example }) {
  const { runId } = await postOnce("/api/run", { ...(terms && values(terms)), packId: pack, example });
  await go(`/runs/${runId}`);
}
