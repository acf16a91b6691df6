// Keeping up with a stored run. The event stream only says when to ask for more frames, so
// whatever is missed while it is down arrives with the next answer.
import { get } from "../api.js";

const RETRY_MS = [500, 1000, 2000, 5000];
const SETTLE_MS = 120;
const LOST = "The server cannot be reached. Trying again…";

export class Feed {
  #next = 0;
  #stream = null;
  #failures = 0;
  #wake = () => {};
  #woken = false;

  /** `take(stretch)` is awaited for each answer, and `trouble(text)` is told of faults. */
  constructor(run, take, trouble) {
    Object.assign(this, { run, take, trouble });
    // A browser allows few connections to one server, so a hidden tab gives its stream up.
    document.addEventListener("visibilitychange", () => {
      this.#hangUp();
      this.nudge();
    });
  }

  /** Ask again now. */
  nudge() {
    this.#woken = true;
    this.#wake();
  }

  async follow() {
    for (;;) {
      this.#woken = false;
      try {
        const stretch = await get(`/runs/${this.run}/frames?start=${this.#next}`);
        this.#next = stretch.next;
        await this.take(stretch);
        this.trouble("");
        if (stretch.more) continue;
        if (!stretch.open) return this.#hangUp();
        this.#listen();
        await this.#news();
      } catch (error) {
        this.#hangUp();
        this.trouble(explained(error));
        if (error.status >= 400 && error.status < 500 && ![401, 429].includes(error.status)) return;
        await this.#backOff();
      }
    }
  }

  async #news() {
    if (!this.#woken) await new Promise((resolve) => (this.#wake = resolve));
    await (this.#stream || document.hidden ? sleep(SETTLE_MS) : this.#backOff());
  }

  #backOff() {
    return sleep(RETRY_MS[Math.min(this.#failures++, RETRY_MS.length - 1)]);
  }

  #listen() {
    if (this.#stream || document.hidden) return;
    this.#stream = new EventSource(`/api/runs/${this.run}/events?afterSeq=${this.#next - 1}`);
    this.#stream.addEventListener("open", () => (this.#failures = 0));
    this.#stream.addEventListener("ledger", () => this.nudge());
    this.#stream.addEventListener("error", () => {
      this.#hangUp();
      this.nudge();
    });
  }

  #hangUp() {
    this.#stream?.close();
    this.#stream = null;
  }
}

function explained(error) {
  if (error.status === 401) return "Your session has ended. Sign in again in another tab.";
  return error.status ? error.message : LOST;
}

const sleep = (ms) => new Promise((resolve) => setTimeout(resolve, ms));
