"""Which models are kin, as far as their names show. A judge tends to favour its own family."""

import re
from collections.abc import Iterable

_FAMILIES = {
    "OpenAI": r"(?:chat)?gpt|o[1-9]\b|codex",
    "Anthropic": r"claude|opus|sonnet|haiku",
    "Google": r"gemini|(?:code|med)?gemma",
    "Meta": r"(?:code|tiny)?llama(?![.-]?cpp)",
    "Alibaba": r"qwen|qwq",
    "Mistral": r"(?:mi[sx]|minis|magis|codes|devs|pix)tral",
    "DeepSeek": r"deepseek",
    "xAI": r"grok",
    "Microsoft": r"phi(?![a-z])",
}
_MAKERS = {
    "openai": "OpenAI",
    "codex": "OpenAI",
    "anthropic": "Anthropic",
    "claude": "Anthropic",
    "google": "Google",
    "xai": "xAI",
    "grok": "xAI",
}


def families(model: str) -> set[str]:
    """Name the families of a `PROVIDER/MODEL`. A distilled model has two.

    One that is not known goes by its provider if that makes models, or else by its first word.
    """
    provider, _, path = model.lower().partition("/")
    name = path.rpartition("/")[2]
    known = {it for it, stem in _FAMILIES.items() if re.search(rf"(?<![a-z])(?:{stem})", name)}
    word = re.search(r"[^\W\d_]+", name)
    return known or {_MAKERS.get(provider) or (word[0] if word else name)}


def kin(judges: Iterable[str], seated: Iterable[str]) -> list[tuple[str, str]]:
    """Return each judge beside each writer or reviewer of its family."""
    others = sorted(set(seated))
    return [(it, other) for it in judges for other in others if families(it) & families(other)]
