"""Remake docs/pictures/ by driving the real app in Chromium: `python scripts/pictures.py [FOLDER]`.

It serves a scratch home on a loopback port. Every hearing is by the rules panel, as the pages say,
on the packs' own examples or on generated figures. Text is set in the fonts of this machine.
"""

import base64
import io
import random
import secrets
import shutil
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from pictures_film import Film, in_palette
from PIL import Image
from playwright.sync_api import Page, expect, sync_playwright

FOLDER = Path(__file__).resolve().parents[1] / "docs/pictures"
LENDING = "lending-adverse-action"
WIDTH, SHARPNESS, PATIENCE = 1360, 1.5, 180

WAITING = (
    (LENDING, "no-score"),
    ("insurance-utilization-review", "therapy-too-short"),
    ("benefits-fraud-flag", "over-the-limit"),
    ("moderation-statement-of-reasons", "real-threat"),
)
SCENES = (
    ("The case is called", "A draft denies a loan, for a ratio that the facts do not give."),
    ("Law and policy seals", "Six seats draft alone, and seal their ballots."),
    ("The seals open", "The seals open. One seat has moved the draft as it stands."),
    ("The clerk strikes", "The clerk, which is code, strikes what the record contradicts."),
    ("Adversary objects", "The seats cross-examine the candidates."),
    ("Adversary moves", "Votes move, each with a reason."),
    ("The opinion gains", "A fixed rule elects the first span, and the dissent is kept."),
    ("it is final", "The opinion is complete when the seats elect to stop."),
)
"""Words of the narration to stop at, and the caption for that moment."""


@contextmanager
def served() -> Iterator[str]:
    """Run `tribunal serve` with none of this user's settings, and yield a link that signs in."""
    with tempfile.TemporaryDirectory() as home:
        token = secrets.token_hex(32)
        own = {"HOME": home, "TRIBUNAL_HOME": home, "TRIBUNAL_OPERATOR_TOKEN": token}
        command = [sys.executable, "-m", "tribunal", "serve", "--port", "0"]
        log = Path(home, "server.log")
        with (
            log.open("w") as errors,
            subprocess.Popen(
                command, cwd=home, env=own, stdout=subprocess.PIPE, stderr=errors, text=True
            ) as server,
        ):
            try:
                assert server.stdout
                if not (said := server.stdout.readline().split()):
                    sys.exit(f"The server did not start:\n{log.read_text()}")
                yield f"{said[-1]}/signin?token={token}"
            finally:
                server.terminate()


class Studio:
    def __init__(self, tab: Page, folder: Path) -> None:
        self.tab, self.folder = tab, folder

    def ask(self, path: str, **body: object) -> Any:
        return self.tab.evaluate(
            """async ([path, body]) => {
                const { get, post } = await import("/static/api.js");
                return body ? post(path, body) : get(path);
            }""",
            [path, body or None],
        )

    def wait(self, path: str, done: Callable[[Any], bool]) -> None:
        deadline = time.monotonic() + PATIENCE
        while not done(self.ask(path)):
            if time.monotonic() > deadline:
                sys.exit(f"{path} did not finish in {PATIENCE} s.")
            time.sleep(0.1)

    def hear(self, pack: str, example: str, hold: bool = False) -> str:
        run = self.ask("/api/run", packId=pack, example=example, mode="rules", hold=hold)["runId"]
        self.wait(f"/api/runs/{run}?afterSeq=100000", lambda it: it["status"] != "running")
        return str(run)

    def watch(self, run: str, play: int = 0) -> None:
        self.tab.goto(f"/runs/{run}?play={play}")
        self.tab.wait_for_selector("#theatre[data-ready]")
        expect(self.tab.locator("#billing")).to_contain_text("not model output")

    def step_to(self, words: str) -> None:
        """Step on until the narration holds these words."""
        self.tab.evaluate(
            """(words) => {
                const [line, on] = ["narration", "on"].map((id) => document.getElementById(id));
                while (!line.textContent.includes(words) && on.ariaDisabled !== "true") on.click();
            }""",
            words,
        )
        expect(self.tab.locator("#narration")).to_contain_text(words)

    def edge(self, selector: str, side: str) -> float:
        place = f"(it) => it.getBoundingClientRect().{side} + scrollY"
        return float(self.tab.locator(selector).last.evaluate(place))

    def view(self, top: float, bottom: float) -> Image.Image:
        self.tab.evaluate("document.activeElement.blur()")
        self.tab.mouse.move(0, 0)
        shot = self.tab.screenshot(
            full_page=True, clip={"x": 0, "y": top, "width": WIDTH, "height": bottom - top}
        )
        return Image.open(io.BytesIO(shot)).convert("RGB")

    def save(self, name: str, down_to: str, *, exact: bool = False) -> None:
        """Unless its colours must be `exact`, a palette makes it a third of the size."""
        picture = self.view(0, self.edge(down_to, "bottom") + 15)
        (picture if exact else in_palette(picture)).save(self.folder / f"{name}.png")


def theatre(studio: Studio) -> None:
    tab, film = studio.tab, Film("Rules panel, not model output")
    run = studio.hear(LENDING, "wrong-ratio")
    studio.watch(run)
    studio.save("theatre", ".floor", exact=True)

    top = studio.edge(".theatre-head", "top") - 16
    height = studio.edge(".floor", "bottom") + 16 - top
    studio.watch(run, play=1)
    tab.get_by_role("button", name="Pause").click()
    tab.locator("#scrubber").press("Home")
    for words, caption in SCENES:
        studio.step_to(words)
        film.add(studio.view(top, studio.edge(".floor", "bottom") + 16), caption)
    tab.locator("#span-0 summary").click()
    top = studio.edge(".narration", "top") - 16
    film.add(studio.view(top, top + height), "Any span opens on why it won, and who dissented.")

    tab.goto(f"/verify?run={run}")
    studio.save("verify", ".result-columns")
    top = studio.edge("#result", "top") - 16
    film.add(studio.view(top, top + height), "Anyone can recount the signed record.")
    tab.get_by_role("button", name="Alter it and re-hash").click()
    expect(tab.locator("#caught")).to_have_text("The copy fails")
    bottom = studio.edge("#tamper", "bottom") + 16
    caption = "Change the result and redo every hash: the recount still catches it."
    film.add(studio.view(bottom - height, bottom), caption)
    film.save(studio.folder / "hearing.gif")


def veto(studio: Studio) -> None:
    tab = studio.tab
    studio.watch(studio.hear(LENDING, "right-result-wrong-reason", hold=True))
    tab.emulate_media(color_scheme="dark")
    tab.get_by_role("radio", name="Veto").check()
    tab.get_by_label("What may not win").select_option("deny")
    tab.get_by_label("Your words").fill("The valuation is a year old.")
    tab.get_by_role("button", name="Put it on the record").click()
    expect(tab.locator(".word")).to_be_visible()
    studio.save("veto", ".floor")
    tab.emulate_media(color_scheme="light")


def confirm(studio: Studio) -> None:
    studio.tab.goto(f"/runs/{studio.hear(LENDING, 'mistyped-income')}/confirm")
    studio.save("confirm", "main")


def docket(studio: Studio) -> None:
    for pack, example in WAITING:
        studio.hear(pack, example)
    studio.tab.goto("/docket")
    studio.save("docket", "main table")


def batch(studio: Studio, rows: int = 40) -> None:
    chance = random.Random(7)
    lines = ["id,monthly_income,monthly_debt,credit_score,loan_to_value"]
    for number in range(1, rows + 1):
        income = chance.randrange(3500, 12_000, 50)
        debt, cover = round(income * chance.uniform(0.15, 0.52)), chance.randint(60, 99) / 100
        score = chance.randint(590, 810) if number % 13 else ""
        lines.append(f"G-{number:03},{income},{debt},{score},{cover}")
    content = base64.b64encode("\n".join(lines).encode()).decode()
    file = {"name": "generated-applications.csv", "content": content}
    id = studio.ask("/api/batches", file=file, packId=LENDING, panel="rules")["batchId"]
    studio.wait(f"/api/batches/{id}", lambda it: it["status"] == "finished")
    studio.tab.goto(f"/batches/{id}")
    studio.save("batch", "main")


def main(folder: Path) -> None:
    folder.mkdir(parents=True, exist_ok=True)
    expect.set_options(timeout=PATIENCE * 1000)
    with served() as link, sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"))
        tab = browser.new_page(
            base_url=link,
            viewport={"width": WIDTH, "height": 900},
            device_scale_factor=SHARPNESS,
            reduced_motion="reduce",
            locale="en-GB",
            timezone_id="UTC",
        )
        tab.set_default_timeout(PATIENCE * 1000)
        tab.goto(link)
        tab.wait_for_selector("#sign-out")
        for picture in (theatre, veto, confirm, docket, batch):
            picture(Studio(tab, folder))
        browser.close()
    for path in sorted(folder.iterdir()):
        print(f"{path.name}: {path.stat().st_size // 1000} kB")


if __name__ == "__main__":
    main(Path(sys.argv[1]) if sys.argv[1:] else FOLDER)
