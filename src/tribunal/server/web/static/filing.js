// Filing a case or an appeal, and putting a refusal at the control that it is about.
import { go, postOnce } from "./api.js";
import { documentControl } from "./documents.js";

// As in `case, facts.credit_score: credit_score: …` and `documents, [0].text: …`.
const PLACE = /^(?:case, |the )?(\w+)(?:, |\.)?(?:\[(\d+)\]\.?)?(\w*): (?:\3: )?(.*)$/s;

export async function file(form, path, body) {
  try {
    const { runId } = await postOnce(path, body);
    await go(`/runs/${runId}`);
  } catch (error) {
    const [, part, index, key, problem] = error.message.match(PLACE) ?? [];
    const name = key ? `${part}.${key}` : part;
    const field = index ? documentControl(index, key) : form.querySelector(`.field [name="${name}"]`);
    throw field ? Object.assign(error, { field, message: problem }) : error;
  }
}
