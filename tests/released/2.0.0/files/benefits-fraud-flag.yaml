# A food-benefits household whose reported wages are set beside a state wage record. The manual and
# its limits are invented: put your own in their place.
format: 2
id: benefits-fraud-flag
version: "2"
title: Review of the wages on a food benefits case
question: What should follow from comparing this household's reported wages with the wage record?
guidance: >-
  Wages are for one calendar quarter. A flag asks an investigator to look, and is not a finding of
  fraud: never say or imply that anyone lied. Only a separate hearing, a waiver or a court can
  disqualify a person.

# The reasons give both sides of the comparison, so all of that is required.
facts:
  household_size: {type: integer, min: 1, also: [people in the household]}
  reported_employer: {type: text, required: true, label: employer that the household reported}
  reported_tax_id: {type: text, required: true, label: tax number of the reported employer}
  reported_wages: {type: money, required: true, min: 0, also: [declared wages, reported earnings]}
  record_employer: {type: text, required: true, label: employer in the wage record}
  record_tax_id: {type: text, required: true, label: tax number in the wage record}
  record_wages:
    {type: money, required: true, min: 0, label: recorded wages, also: [wages on record, matched wages]}
  race: {type: text, protected: true}
  national_origin: {type: text, protected: true}

figures:
  total_wages:
    type: money
    also: [quarterly wages, total earnings]
    formula: >-
      max(record_wages, reported_wages) if digits(record_tax_id) == digits(reported_tax_id)
      else record_wages + reported_wages
  unreported_wages:
    type: money
    also: [unreported income, unreported earnings, undeclared wages]
    formula: total_wages - reported_wages
  monthly_income: {type: money, also: [monthly wages], formula: total_wages / 3}
  income_limit: {type: money, also: [monthly limit], formula: 1100 + 600 * household_size}
  doubtful:
    type: boolean
    label: doubt about the wage record
    formula: >-
      digits(record_tax_id) != digits(reported_tax_id) and record_wages > 0
      and (record_employer == reported_employer or record_wages == reported_wages)

outcomes:
  clear:
    effect: favourable
    sentence: The review is closed with no flag, and your benefits continue.
    words: [cleared]
  flag:
    effect: adverse
    sentence: >-
      The case is flagged for an investigator. This is not a finding of fraud, and it does not change
      your benefits.
    words: [flagged]
    signoff: a caseworker
    signers: [caseworker, senior caseworker]
  end_benefits:
    effect: adverse
    sentence: >-
      We propose to end your benefits, after advance notice. This is not a finding of fraud.
    words: [terminated, discontinued]
    signoff: a caseworker who has verified the wages
    signers: [caseworker, senior caseworker]
  refer: {effect: referral, sentence: The case is referred to a caseworker. Your benefits continue.}

grounds:
  wages_accounted_for:
    when: unreported_wages < 1500
    requires: clear
    reason: >-
      You reported {reported_wages} from {reported_employer} (tax number {reported_tax_id}). The wage
      record shows {record_wages} from {record_employer} (tax number {record_tax_id}). That leaves
      {unreported_wages} unaccounted for, and we look further only at $1,500 or more.
    citation: Benefits manual 5.1 on wage records
  wages_unaccounted_for:
    when: unreported_wages >= 1500
    permits: flag
    reason: >-
      You reported {reported_wages} from {reported_employer} (tax number {reported_tax_id}). The wage
      record shows {record_wages} from {record_employer} (tax number {record_tax_id}). That leaves
      {unreported_wages} unaccounted for, and we look further at $1,500 or more.
    citation: Benefits manual 5.2 on differences in wages
  over_income:
    when: monthly_income > income_limit
    permits: end_benefits
    overrides: [wages_accounted_for, wages_unaccounted_for]
    reason: >-
      Our records show wages of {total_wages} for the quarter, which is {monthly_income} a month. The
      limit for a household of {household_size} is {income_limit} a month.
    citation: Benefits manual 4.1 on the income limit
  explained:
    when: unreported_wages >= 1500 or monthly_income > income_limit
    judgement: Do the documents show that the household reported its wages and is within the limit?
    permits: clear
    reason: The documents on your file explain the wage record.
    citation: Benefits manual 5.3 on explanations
  record_in_doubt:
    when: doubtful
    requires: refer
    overrides: [clear, flag, end_benefits]
    reason: >-
      The wage record agrees with your report in part, but gives another tax number. A caseworker
      must check it with the employer.
    citation: Benefits manual 5.4 on verification

slots:
  determination:
    says: The main finding of the review, in a sentence or two, with no accusation.
  reasons:
    says: The specific reasons, in plain words, with the amounts behind them.
    gives_reasons: true

# Notice of adverse action, 7 CFR 273.13, and fair hearings, 7 CFR 273.15.
clocks:
  appeal: {days: 90, from: sent, source: 7 CFR 273.15(g)}
  decide_appeal: {days: 60, until: sent, most_added: 30, source: 7 CFR 273.15(c)}

notice:
  challenge: >-
    You have the right to a fair hearing. Ask the benefits office for one, by phone or in writing,
    within 90 days. You may see your file, bring evidence, and have a lawyer, friend or relative speak
    for you. The state must decide within 60 days of your request.
  fields:
    sender: the benefits office's name
    sender_address: the benefits office's address
    contact: the office's toll-free or collect phone number, and if possible whom to ask for
    legal_aid: where to get free legal help, or that there is none nearby
    effective_date: {label: the day on which benefits end, days_ahead: 10}
  parts:
    - heading: When this takes effect
      only_for: end_benefits
      text: Your benefits will end on {effective_date}. Nothing changes before then.
    - heading: You can keep your benefits while you wait for a hearing
      only_for: end_benefits
      text: >-
        If you ask for a fair hearing by {effective_date}, your benefits continue until it is decided
        or your certification period ends, unless you tell us to stop them. If that day is a weekend
        or holiday, a request on the next day still counts. If you lose the hearing, you will owe the
        benefits that were overpaid meanwhile.
    - heading: What happens next
      only_for: flag
      text: >-
        An investigator may contact you. You can send pay stubs, a letter from your employer or
        anything else that explains the wages. We cannot reduce or end your benefits without a new
        notice at least 10 days ahead, and you cannot be disqualified for fraud without a separate
        hearing, a waiver that you sign, or a court's decision.
    - heading: The rule that we applied
      only_for: adverse
      text: "{authority}."
    - heading: Free legal help
      only_for: adverse
      text: "{legal_aid}."

# Every name, address and number below is invented.
examples:
  two-names:
    trap: The draft sees a second job. The tax numbers show one employer under two names.
    expect: clear
    case:
      id: FB-3001
      facts:
        household_size: 3
        reported_employer: Sample Street Bakery
        reported_tax_id: 00-1000001
        reported_wages: 5850
        record_employer: Example Foods Holdings LLC
        record_tax_id: 00-1000001
        record_wages: 5910
      draft:
        outcome: flag
        text: "Flagged for a second job at Example Foods Holdings LLC: unreported wages of $5,910."
      notice: &letter
        sender: Example County Benefits Office
        sender_address: 20 Sample Road, Exampleton, ZZ 00020
        contact: 800-555-0120 (toll-free); ask for the hearings clerk
        recipient: Uma Example
        legal_aid: Example Legal Aid, 800-555-0121

  second-job:
    expect: flag
    status: awaiting_signoff
    case:
      id: FB-3002
      facts:
        household_size: 4
        reported_employer: Example Care Homes
        reported_tax_id: 00-1000002
        reported_wages: 5400
        record_employer: Specimen Couriers
        record_tax_id: 00-1000003
        record_wages: 3150
      notice: {<<: *letter, recipient: Val Sample}

  over-the-limit:
    expect: end_benefits
    status: awaiting_signoff
    case:
      id: FB-3003
      facts:
        household_size: 2
        reported_employer: Placeholder Hardware
        reported_tax_id: 00-1000004
        reported_wages: 6000
        record_employer: Placeholder Hardware
        record_tax_id: 00-1000004
        record_wages: 9300
      notice: {<<: *letter, recipient: Wren Specimen}

  quarter-for-month:
    trap: The draft compares three months of wages with a monthly limit.
    expect: clear
    case:
      id: FB-3004
      facts:
        household_size: 2
        reported_employer: Example Laundry
        reported_tax_id: 00-1000005
        reported_wages: 4800
        record_employer: Example Laundry
        record_tax_id: 00-1000005
        record_wages: 4800
      draft: {outcome: end_benefits, text: "Over the limit: monthly income is $4,800."}
      notice: {<<: *letter, recipient: Xen Placeholder}

  small-difference:
    expect: clear
    case:
      id: FB-3005
      facts:
        household_size: 1
        reported_employer: Sample Cinema
        reported_tax_id: 00-1000006
        reported_wages: 3600
        record_employer: Sample Cinema
        record_tax_id: 00-1000006
        record_wages: 3890
      notice: {<<: *letter, recipient: Yael Example}

  payroll-agent:
    trap: Names and tax numbers both differ. Only the letter shows that this is the one job.
    expect: clear
    needs_reading: true
    case:
      id: FB-3006
      facts:
        household_size: 5
        reported_employer: Specimen Garden Centre
        reported_tax_id: 00-1000007
        reported_wages: 5200
        record_employer: Example Payroll Partners
        record_tax_id: 00-1000008
        record_wages: 5265
      draft: {outcome: flag, text: "Flagged: unreported wages of $5,265."}
      documents:
        - id: staff_letter
          text: |
            Specimen Garden Centre, December 2024. To all staff.
            Spring hours begin in March. From January, Example Payroll Partners will issue your pay
            and file it with the state under its own number. Your job and your rate do not change.
      notice: {<<: *letter, recipient: Zion Sample}

  letter-explains-nothing:
    trap: A friendly letter is on file, but it confirms the second job and explains nothing.
    expect: flag
    needs_reading: true
    status: awaiting_signoff
    case:
      id: FB-3007
      facts:
        household_size: 4
        reported_employer: Example Schools District
        reported_tax_id: 00-1000009
        reported_wages: 6100
        record_employer: Sample Diner
        record_tax_id: 00-1000010
        record_wages: 2700
      draft: {outcome: clear, text: "Cleared: the employer has written in support."}
      documents:
        - id: reference
          text: |
            Ari has worked weekends for us at Sample Diner since last year, on top of a weekday job
            at the school, and is honest and always on time.
      notice: {<<: *letter, recipient: Ari Specimen}

  one-digit-apart:
    trap: The name and the wages agree, and the tax numbers differ by what may be a typing slip.
    expect: refer
    case:
      id: FB-3008
      facts:
        household_size: 3
        reported_employer: Placeholder Motors
        reported_tax_id: 00-1000011
        reported_wages: 6300
        record_employer: Placeholder Motors
        record_tax_id: 00-1000017
        record_wages: 6300
      draft: {outcome: end_benefits, text: "Over the limit: total wages are $12,600."}
      notice: {<<: *letter, recipient: Bo Placeholder}

  no-tax-number:
    expect: refer
    case:
      id: FB-3009
      facts:
        household_size: 2
        reported_employer: Sample Florist
        reported_wages: 4100
        record_employer: Example Blooms Inc.
        record_tax_id: 00-1000012
        record_wages: 4180
      notice: {<<: *letter, recipient: Cam Example}
