import { attempt, go, onSubmit, post } from "./api.js";
import { announce, redraw } from "./dom.js";

const byId = (id) => document.getElementById(id);
const [issued, dialog] = [byId("issued"), byId("confirm")];

function issuing(form, pathOf) {
  onSubmit(form, async ({ hours, runId, ...rest }) => {
    const { token, path, name } = await post(pathOf(runId), { ...rest, hours: hours && Number(hours) });
    byId("issued-title").textContent = `A ${runId ? "link" : "token"} for ${name}`;
    byId("issued-address").value = location.origin + path;
    byId("issued-secret").value = token;
    form.reset();
    issued.hidden = false;
    issued.focus();
    await redraw("credentials");
  });
}

issuing(byId("issue-token"), () => "/api/tokens");
issuing(byId("issue-link"), (run = "") => `/api/runs/${encodeURIComponent(run.match(/run_\w+/)?.[0] ?? run.trim())}/link`);

async function revoke({ revoke: id, name }) {
  await post(`/api/tokens/${id}/revoke`);
  // If it was this session's own token, loading the page leads to signing in.
  await redraw("credentials").catch(() => go(location.href));
  byId("credentials").focus({ preventScroll: true });
  announce(`${name} is revoked.`);
}

byId("revoking").addEventListener("click", ({ target }) => {
  const button = target.closest("[data-revoke]");
  if (!button) return;
  dialog.querySelector("bdi").textContent = button.dataset.name;
  dialog.returnValue = "";
  dialog.onclose = () => dialog.returnValue && attempt(byId("revoking"), () => revoke(button.dataset), button);
  dialog.showModal();
});
