#!/usr/bin/env bash
# axe-core, which checks the accessibility of pages in tests.
set -euo pipefail
cd "$(dirname "$0")/../.."
mkdir -p .cache/axe
npm install --prefix .cache/axe --no-save --ignore-scripts --no-audit --no-fund axe-core@4.14.1
