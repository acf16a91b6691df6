import { keepTyped, onSubmit } from "./api.js";
import { documents } from "./documents.js";
import { file } from "./filing.js";

const form = document.getElementById("appeal");

keepTyped(form);
onSubmit(form, async ({ statement = "", facts = {}, struck = [], ...rest }) => {
  for (const name of struck) facts[name] = "none";
  const body = { ...rest, statement, facts, documents: await documents() };
  await file(form, `/api/runs/${form.dataset.run}/appeal`, body);
});
