# A paper study. Put in your own models, then register it before you run it.
format: 1
kind: paper
title: Does peer review improve a model's papers?
hypothesis: A blind judge scores papers higher after the tribunal's review than with no review.

tasks: questions            # The 20 that come with Tribunal, a file of your own, or a list
seeds: [0, 1, 2]
words: 900

# With no sources, the papers rest on what the author's model knows, and nothing is looked up.
# sources:
#   folder: library         # Your own papers
#   search: [literature]    # Sends each question to OpenAlex and arXiv

models:
  usual: local/my-model
  # strong: local/my-larger-model
judges: [local/another-family]   # Of no family that writes or reviews. `people` rate on a sheet

arms:
  - solo
  - self_refine
  - tribunal                # Adds tribunal_draft1, its own first draft
  - matched                 # Self-refinement on as many tokens as the tribunal used
  # - strong_reviewers: {like: tribunal, draft_of: tribunal, reviewers: strong}

primary: {contrast: tribunal-solo, metric: overall, direction: higher}
contrasts:
  - tribunal-self_refine
  - tribunal-matched
  - tribunal-tribunal_draft1   # What revision did to the very same paper
  - tribunal_draft1-solo       # Two unreviewed drafts: the noise floor

sampling: {temperature: 0.7}
budget: {calls: 2500}
