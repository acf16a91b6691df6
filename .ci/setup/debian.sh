#!/usr/bin/env bash
# Programs that the tests drive.
set -euo pipefail

missing=()
for program in chromium fish openssl shfmt zsh; do
  command -v "$program" >/dev/null || missing+=("$program")
done
command -v node >/dev/null || missing+=(nodejs npm)
if ((${#missing[@]})); then
  apt-get update -qq
  DEBIAN_FRONTEND=noninteractive apt-get install -y -qq --no-install-recommends "${missing[@]}"
fi
