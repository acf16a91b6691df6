"""Where each release's frozen files are. They are added by `make freeze`, and never edited."""

from pathlib import Path

HERE = Path(__file__).parent
RELEASES = sorted(path for path in HERE.iterdir() if path.name[0].isdigit())
