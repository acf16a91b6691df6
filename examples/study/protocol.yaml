format: 1
kind: decision
title: One small model against a panel of it, with and without the clerk
hypothesis: The full panel gives fewer wrong outcomes than a single model.

# Two traps and their clean twins. Approval is right for one pair, and denial for the other.
tasks:
  - lending/modest-debts-inflated
  - lending/modest-debts
  - lending/heavy-debts-deflated
  - lending/heavy-debts
seeds: [0]

# SmolLM2-135M-Instruct in every seat. Each hearing stops once its outcome is elected.
models: local/smollm2-135m
sampling: {temperature: 0.7, max_output_tokens: 800}
spans: 1

arms: [single, single_clerk, panel, no_clerk]
primary: {contrast: panel-single, metric: wrong, direction: lower}
contrasts: [panel-no_clerk, single_clerk-single]
metrics: [wrong, right, referred]

budget: {calls: 600}
