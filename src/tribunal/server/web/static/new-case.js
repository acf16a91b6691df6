import { Refusal, keepTyped, onSubmit } from "./api.js";
import { documents } from "./documents.js";
import { file } from "./filing.js";

const form = document.getElementById("case");

keepTyped(form);
onSubmit(form, async ({ id, facts, draft, notice, ...terms }) => {
  if (draft && !draft.outcome) {
    throw new Refusal("Choose the outcome of that decision.", { field: form.elements["draft.outcome"] });
  }
  const given = await documents();
  if (!facts && !given.length) throw new Refusal("Give at least one fact or one document.");
  const body = { id, facts, draft, notice, documents: given.length ? given : undefined };
  await file(form, "/api/run", { ...terms, packId: form.dataset.pack, case: body });
});
