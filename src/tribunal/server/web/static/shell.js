// What every page has: the theme switch, signing out, local times, and buttons that copy.
import { call } from "./api.js";
import { announce, localTimes } from "./dom.js";

const root = document.documentElement;
const system = matchMedia("(prefers-color-scheme: dark)");
const theme = document.getElementById("theme");
const isDark = () => (root.dataset.theme ? root.dataset.theme === "dark" : system.matches);
const showTheme = () => theme.setAttribute("aria-pressed", isDark());

theme.addEventListener("click", () => {
  const dark = !isDark();
  // Choosing what the system has goes back to following the system.
  if (dark === system.matches) delete root.dataset.theme;
  else root.dataset.theme = dark ? "dark" : "light";
  showTheme();
  if (root.dataset.theme) localStorage.setItem("theme", root.dataset.theme);
  else localStorage.removeItem("theme");
});
system.addEventListener("change", showTheme);
showTheme();

document.getElementById("sign-out")?.addEventListener("click", async ({ target }) => {
  try {
    await call("DELETE", "/api/session");
    location.assign("/signin");
  } catch (error) {
    target.textContent = "Still signed in. Try again";
    announce(error.message);
  }
});

// <button data-copy="ID"> copies what that element holds.
document.addEventListener("click", async ({ target }) => {
  const button = target.closest("[data-copy]");
  if (!button) return;
  const source = document.getElementById(button.dataset.copy);
  const label = (button.dataset.label ??= button.textContent);
  try {
    await navigator.clipboard.writeText(source.value ?? source.textContent);
    button.textContent = "Copied";
  } catch {
    if (source.select) source.select();
    else getSelection().selectAllChildren(source);
    button.textContent = "Selected";
  }
  announce(button.textContent);
  setTimeout(() => (button.textContent = label), 2000);
});

localTimes(document);
