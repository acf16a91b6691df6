# For a one-off question. `tribunal decide --question ... --outcome ...` replaces yes and no with
# your own outcomes, and gives each a ground like those below.
format: 2
id: general
version: "2"
title: A one-off question, for a model panel
question: What is the right decision on the question that the case puts?
guidance: Decide on the question's own words and the exhibits alone.

facts:
  question: {type: text, required: true}

outcomes:
  "yes": {effect: adverse, sentence: "The decision is: yes."}
  "no": {effect: adverse, sentence: "The decision is: no."}
  refer: {effect: referral, sentence: The question is referred to a person.}

grounds:
  shown_yes: &shown
    judgement: Does the record show that the right decision is yes?
    permits: "yes"
    quote_from: [question, documents]
    reason: The passages quoted from the record support this decision.
    citation: The question as it was put
  shown_no:
    <<: *shown
    judgement: Does the record show that the right decision is no?
    permits: "no"

examples:
  needs-a-model:
    expect: "yes"
    needs_reading: true
    case:
      facts: {question: "May the tenant keep a cat?"}
      documents: [{id: lease, text: "Clause 9. The tenant may keep one cat. Dogs are not allowed."}]
