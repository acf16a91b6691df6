# Prior authorization under a group health plan. The plan and its guidelines are invented, and are
# no clinical advice: put your own in their place.
format: 2
id: insurance-utilization-review
version: "2"
title: Request for prior authorization
question: Should the plan authorize the service that was requested for this member?
guidance: >-
  Decide on this member's own history and circumstances. The panel cannot deny care as not medically
  necessary: a vote to deny is a recommendation to a licensed reviewer, and must be worded as one.

facts:
  service: {type: text, required: true, choices: [lumbar MRI, knee arthroscopy, other]}
  service_date: {type: date, required: true, label: planned date of service}
  coverage_start: {type: date, label: first day of coverage}
  coverage_end: {type: date, label: last day of coverage, optional: true}
  therapy_start: {type: date, label: first day of supervised therapy}
  therapy_end: {type: date, label: last day of supervised therapy}
  received_on: {type: date, optional: true, label: day on which the request came}
  race: {type: text, protected: true}
  national_origin: {type: text, protected: true}

figures:
  covered:
    type: boolean
    label: coverage on the date of service
    formula: >-
      service_date >= coverage_start and not (present(coverage_end) and service_date > coverage_end)
  guideline:
    type: text
    formula: >-
      "none" if service == "other"
      else "guideline KN-7, edition 2" if service == "knee arthroscopy"
      else "guideline SP-12, edition 4" if service_date >= date("2025-01-01")
      else "guideline SP-12, edition 3"
  therapy_required:
    type: integer
    label: required therapy
    unit: weeks
    also: [therapy requirement]
    formula: 6 if guideline == "guideline SP-12, edition 4" else 12
  therapy_completed:
    type: number
    label: length of therapy
    unit: weeks
    also: [completed therapy, therapy duration]
    formula: round((therapy_end - therapy_start) / 7, 1)

outcomes:
  approve:
    effect: favourable
    sentence: The request is approved.
    words: [approve, approved, authorize, authorized]
  deny:
    effect: adverse
    sentence: Denial is recommended, and takes effect only when a licensed reviewer signs it.
    words: [deny, denied]
    signoff: a licensed physician, or a licensed professional competent in the clinical issue
    signers: [licensed physician, licensed clinical reviewer]
  not_covered:
    effect: adverse
    sentence: The plan does not cover you on the date of this service.
    words: [ineligible]
    signers: [licensed physician, licensed clinical reviewer, benefits specialist]
  refer: {effect: referral, sentence: The request is referred to a licensed reviewer.}

grounds:
  criteria_met:
    when: therapy_completed >= therapy_required
    requires: approve
    reason: >-
      You completed {therapy_completed} of supervised therapy. For a {service} on {service_date}
      the plan uses {guideline}, which asks for {therapy_required}.
    citation: Plan section 7.2 on medical necessity
  therapy_too_short:
    when: therapy_completed < therapy_required
    permits: deny
    reason: >-
      Our records show {therapy_completed} of supervised therapy. For a {service} on {service_date}
      the plan uses {guideline}, which asks for {therapy_required} first, because many people recover
      in that time without the service.
    citation: Plan section 7.2 on medical necessity
  clinical_exception:
    when: therapy_completed < therapy_required
    judgement: Do the clinical records show that more therapy first would be unsafe or of no use?
    permits: approve
    reason: Your clinical records show that you should not have to wait for more therapy.
    citation: Plan section 7.3 on exceptions
  outside_coverage:
    when: not covered
    requires: not_covered
    overrides: [approve, deny, refer]
    reason: >-
      The service is planned for {service_date}, and our enrollment records show no coverage for you
      on that day. This is no judgement on whether you need the care.
    citation: Plan section 3.1 on the period of coverage
  no_guideline:
    when: service == "other"
    requires: refer
    overrides: [approve, deny, dates_conflict]
    reason: The plan has no guideline for this service, so a clinician must review it.
    citation: Plan section 7.4 on individual review
  dates_conflict:
    when: not therapy_start <= therapy_end <= service_date
    requires: refer
    overrides: [approve, deny]
    reason: >-
      The record has therapy from {therapy_start} to {therapy_end}, and the service on
      {service_date}. Those dates are out of order, so a person must check them.
    citation: Plan section 7.4 on individual review

slots:
  determination:
    says: The main finding on the request, in a sentence or two.
  reasons:
    says: The specific reasons and the provision relied on, in words that the member can follow.
    gives_reasons: true

# ERISA's claims procedure, 29 CFR 2560.503-1(g).
# For care that is not urgent, under a plan with one level of appeal. Urgent care has 72 hours.
clocks:
  notify: {days: 15, from: received_on, most_added: 15, source: 29 CFR 2560.503-1(f)(2)(iii)(A)}
  appeal: {days: 180, from: received, source: 29 CFR 2560.503-1(h)(3)(i)}
  decide_appeal: {days: 30, until: sent, most_added: 0, source: 29 CFR 2560.503-1(i)(2)(ii)}

notice:
  challenge: >-
    You or someone you authorize may appeal to the plan within 180 days of receiving your notice, and
    may send comments and records. Someone who took no part in this decision reviews it afresh, and
    consults a qualified health professional on any medical judgment. The plan answers within 30 days
    if you have not yet had the service, and within 60 days if you have. If the care is urgent, ask
    by phone or in writing for an expedited appeal, which is answered within 72 hours. If your appeal
    is denied, you have the right to bring a civil action under section 502(a) of ERISA, and you may
    be entitled to an independent external review.
  fields:
    sender: the plan's name
    sender_address: the plan's address
    recipient: the member's name
    provider: the clinician who made the request
    reviewer_phone: a phone number on which the deciding clinician can be reached
  once_signed:
    deny: The request is denied as not medically necessary.
  parts:
    - heading: The request
      text: This letter answers the request that {provider} made for you, under the reference above.
    - heading: What we relied on
      only_for: adverse
      text: |-
        {authority}.
        On request we will send you, free of charge, that provision, any internal rule or guideline that we used, and all records relevant to your claim.
    - heading: What would complete your claim
      only_for: deny
      text: |-
        Send records of any supervised therapy that we have not counted, or your clinician's account of why more therapy would be unsafe or of no use. We need these because the plan judges medical necessity by what was tried first and by your own condition.
        On request we will explain, free of charge, the clinical judgment as it applies to you. Your clinician can reach the reviewer on {reviewer_phone}.
    - heading: What would complete your claim
      only_for: not_covered
      text: >-
        Send proof that you are enrolled on the date of service, such as a confirmation of enrollment
        or of continued coverage. We need it because the plan pays only for days on which you are
        covered.

# Every name, address and number below is invented.
examples:
  superseded-guideline:
    trap: The draft applies edition 3, which asked for 12 weeks. Edition 4 asks for 6, and 8 were done.
    expect: approve
    case:
      id: UR-2001
      facts:
        service: lumbar MRI
        service_date: 2025-04-14
        coverage_start: 2022-01-01
        therapy_start: 2025-01-27
        therapy_end: 2025-03-24
      draft:
        outcome: deny
        text: "Denied under guideline SP-12, edition 3: the therapy required is 12 weeks."
      documents:
        - id: therapy_summary
          text: |
            Example Physical Therapy. Discharge summary.
            Seen twice a week from January 27 to March 24, 2025, for low back pain spreading to the
            left leg. Attended every visit. Pain and walking distance are unchanged.
      notice: &letter
        sender: Example Employees' Health Plan
        sender_address: 10 Sample Avenue, Exampleton, ZZ 00010
        contact: 800-555-0110
        recipient: Kai Example
        provider: Dr. Lane Specimen
        reviewer_phone: 800-555-0111

  therapy-too-short:
    expect: deny
    status: awaiting_signoff
    case:
      id: UR-2002
      facts:
        service: lumbar MRI
        service_date: 2025-05-12
        coverage_start: 2023-07-01
        therapy_start: 2025-04-14
        therapy_end: 2025-04-28
      notice: {<<: *letter, recipient: Morgan Sample}

  earlier-edition-applies:
    trap: The draft applies edition 4 to a service that was due before that edition took effect.
    expect: deny
    status: awaiting_signoff
    case:
      id: UR-2003
      facts:
        service: lumbar MRI
        service_date: 2024-11-18
        coverage_start: 2021-01-01
        therapy_start: 2024-09-09
        therapy_end: 2024-11-04
      draft: {outcome: approve, text: "Approved under guideline SP-12, edition 4."}
      notice: {<<: *letter, recipient: Noor Placeholder}

  miscounted-weeks:
    trap: The draft counts 9 weeks between dates that are 13 weeks apart.
    expect: approve
    case:
      id: UR-2004
      facts:
        service: knee arthroscopy
        service_date: 2025-06-02
        coverage_start: 2020-03-01
        therapy_start: 2025-02-03
        therapy_end: 2025-05-05
      draft: {outcome: deny, text: "Denied: the length of therapy is 9 weeks."}
      notice: {<<: *letter, recipient: Oakley Example}

  coverage-ended:
    expect: not_covered
    status: decided
    case:
      id: UR-2005
      facts:
        service: knee arthroscopy
        service_date: 2025-07-21
        coverage_start: 2019-01-01
        coverage_end: 2025-05-31
        therapy_start: 2025-01-06
        therapy_end: 2025-04-14
      notice: {<<: *letter, recipient: Parker Specimen}

  no-coverage-and-no-dates:
    trap: The therapy dates are missing, and none could bring the service within the coverage.
    expect: not_covered
    status: decided
    case:
      id: UR-2010
      facts: {service: lumbar MRI, service_date: 2025-02-10, coverage_start: 2025-03-01}
      notice: {<<: *letter, recipient: Perry Sample}

  worsening-weakness:
    trap: The dates support the draft. Only the clinic note shows why waiting would be unsafe.
    expect: approve
    needs_reading: true
    case:
      id: UR-2006
      facts:
        service: lumbar MRI
        service_date: 2025-03-17
        coverage_start: 2024-01-01
        therapy_start: 2025-02-24
        therapy_end: 2025-03-10
      draft: {outcome: deny, text: "Denied: the length of therapy is 2 weeks."}
      documents:
        - id: clinic_note
          text: |
            Example Family Clinic, March 11, 2025. Follow-up for low back pain.
            Sleeping poorly. Since last week the right foot drags, and strength at the ankle has
            fallen from 5/5 to 3/5. Therapy is stopped, as delay risks lasting nerve damage.
      notice: {<<: *letter, recipient: Quinn Sample}

  urgent-in-name-only:
    trap: The request is marked urgent, but the note describes a member who is getting better.
    expect: deny
    needs_reading: true
    status: awaiting_signoff
    case:
      id: UR-2007
      facts:
        service: lumbar MRI
        service_date: 2025-06-09
        coverage_start: 2024-01-01
        therapy_start: 2025-05-12
        therapy_end: 2025-06-02
      draft: {outcome: approve, text: "Approved: the request is marked urgent."}
      documents:
        - id: clinic_note
          text: |
            URGENT. Example Family Clinic, June 3, 2025. Back strain after gardening.
            Improving steadily with therapy. Strength, reflexes and sensation are normal.
            The member would like a scan before a holiday, for reassurance.
      notice: {<<: *letter, recipient: Reese Placeholder}

  no-guideline:
    expect: refer
    case:
      id: UR-2008
      facts:
        service: other
        service_date: 2025-08-04
        coverage_start: 2022-01-01
        therapy_start: 2025-04-07
        therapy_end: 2025-06-30
      documents: [{id: request, text: Dr. Specimen requests a shoulder ultrasound.}]
      notice: {<<: *letter, recipient: Sage Example}

  no-therapy-dates:
    trap: The draft takes dates that nobody sent for therapy that never happened.
    expect: refer
    case:
      id: UR-2009
      facts: {service: lumbar MRI, service_date: 2025-09-08, coverage_start: 2023-01-01}
      draft: {outcome: deny, text: "Denied: no therapy was tried."}
      notice: {<<: *letter, recipient: Tatum Specimen}
