"""The first step of `tribunal verify`, alone, on a folder of ledgers. `chain.mjs` is its twin."""

import sys
from pathlib import Path

from tribunal.ledger.chain import check_chain
from tribunal.ledger.file import split

if __name__ == "__main__":
    problems = (check_chain(split(path.read_bytes()))[1] for path in Path(sys.argv[1]).iterdir())
    print(sum(not found for found in problems), "intact")
