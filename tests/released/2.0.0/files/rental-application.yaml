# An application to rent a home in the United States. The letter follows the Fair Credit Reporting
# Act, 15 U.S.C. 1681m(a). The letting policy and all its limits are invented: put your own in their
# place. State and city rules on deposits, vouchers and eviction records are not covered.
format: 2
id: rental-application
version: "1"
title: Application to rent a home
question: Should this application to rent a home be accepted, and with what deposit?
guidance: >-
  Every lawful income counts alike. An eviction case that was dismissed or is still open does not count.

facts:
  applied_on: {type: date, required: true, label: date of the application}
  born_on: {type: date, label: date of birth}
  emancipated: {type: boolean, default: no, label: court order of emancipation}
  rent: {type: money, min: 0, label: monthly rent}
  voucher: {type: money, min: 0, default: 0, label: rent paid by a housing voucher}
  incomes:
    type: list
    label: household's incomes
    fields:
      monthly: {type: money, min: 0, label: monthly amount}
  credit_score: {type: integer, min: 300, max: 850}
  evictions:
    type: list
    label: eviction cases
    fields:
      ruling: {type: text, choices: [evicted, dismissed, open]}
      ruled_on: {type: date, label: date of the ruling}
  reference: {type: text, optional: true, label: last landlord's reference}
  race: {type: text, protected: true}
  familial_status: {type: text, protected: true}
  disability: {type: text, protected: true}

calendar: {month_end: last_day}
as_of: applied_on

parameters:
  income_multiple:
    type: number
    values:
      - {from: 2020-01-01, value: 3, source: Letting policy of 2020}
      - {from: 2026-01-01, value: 2.5, source: Letting policy of 2026}

tables:
  deposit_months:
    type: number
    label: deposit in months of rent
    keys: [credit_score]
    source: Letting policy 4
    rows: {"<650": 1.5, 650+: 1}

figures:
  age: {type: integer, label: applicant's age, also: [age], formula: "years_between(born_on, applied_on)"}
  income: {type: money, label: monthly income, also: [household income], formula: sum(incomes.monthly)}
  own_rent: {type: money, label: share of the rent, formula: "max(0, rent - voucher)"}
  income_needed: {type: money, also: [required income], formula: own_rent * income_multiple}
  recent_evictions:
    type: integer
    label: number of evictions in the last five years
    formula: >-
      count(case for case in evictions
      if case.ruling == "evicted" and years_between(case.ruled_on, applied_on) < 5)
  last_eviction:
    type: date
    label: date of the last eviction
    formula: max(case.ruled_on for case in evictions if case.ruling == "evicted")
  deposit: {type: money, formula: "round(rent * deposit_months(credit_score), 2)"}

results:
  deposit: {only_for: [accept, higher_deposit]}

outcomes:
  accept:
    effect: favourable
    sentence: Your application is accepted, with a deposit of {deposit}.
    reason: You meet each test of our letting policy.
    words: [approved]
  higher_deposit:
    effect: adverse
    sentence: We can offer you the home, but only with a higher deposit of {deposit}.
  decline:
    effect: adverse
    sentence: Your application is declined.
    words: [declined, denied, refused]
  refer: {effect: referral, sentence: A property manager will review your application.}

grounds:
  under_age:
    when: age < 18
    requires: decline
    overrides: higher_deposit
    reason: You were {age} on {applied_on}, when you applied, and a tenant must be 18.
    citation: Letting policy 1 on who may sign a lease
  emancipated_minor:
    when: emancipated
    overrides: under_age
    reason: You need not be 18, since a court has given you an adult's right to sign a lease.
    citation: Letting policy 1 on who may sign a lease
  low_income:
    when: income < income_needed
    requires: decline
    overrides: higher_deposit
    reason: >-
      Your household's income is {income} a month. We ask for {income_needed}, which is
      {income_multiple} times the {own_rent} of rent that you would pay yourself.
    citation: Letting policy 2 on income
  recent_eviction:
    when: recent_evictions > 0
    requires: decline
    overrides: higher_deposit
    reason: >-
      Your screening report shows an eviction less than five years before you applied on
      {applied_on}. The latest was on {last_eviction}.
    citation: Letting policy 3 on evictions
  low_score:
    when: credit_score < 580
    requires: decline
    overrides: higher_deposit
    reason: Your credit score is {credit_score}, and we let only at 580 or more.
    citation: Letting policy 4 on credit
  fair_score:
    when: credit_score < 650
    requires: higher_deposit
    reason: >-
      Your credit score is {credit_score}. Below 650 we ask for a month and a half's rent as a
      deposit, in place of the usual {rent}.
    citation: Letting policy 4 on credit
  serious_damage:
    judgement: Does the reference show that the applicant seriously damaged a home, beyond wear and tear?
    quote_from: [reference]
    permits: decline
    overrides: higher_deposit
    reason: Your last landlord reports serious damage to the home, beyond wear and tear.
    citation: Letting policy 5 on references

# A higher deposit is an adverse action too, so its letter has the same parts as a refusal's.
notice:
  challenge: >-
    If a fact is wrong or something was left out, write to us within 30 days and send what shows it.
    A property manager will look at your application again. If you need us to adjust our policy
    because of a disability, tell us.
  fields:
    sender: the landlord's or agent's name
    recipient: the applicant's name
    home: the address of the home
    agency: the screening agency's name and address, or none if no report was used
    agency_phone: that agency's phone number, toll-free if it is nationwide
    score_source: who supplied the credit score
    score_date: the date of the score
    score_factors: up to four key factors that lowered the score, or five if one is inquiries
  parts:
    - heading: The home
      text: This letter answers your application for {home}.
    - heading: Your screening report
      only_for: adverse
      unless_none: agency
      text: |-
        We based this decision in whole or in part on a report from {agency}, phone {agency_phone}. That agency did not make the decision and cannot tell you the reasons for it.
        Under the Fair Credit Reporting Act you have the right to a free copy of your report if you ask the agency within 60 days of receiving this notice, and the right to dispute with the agency anything in it that is inaccurate or incomplete.
    - heading: Your credit score
      only_for: adverse
      when: present(credit_score)
      text: >-
        We used your credit score of {credit_score}, supplied by {score_source} and dated
        {score_date}. Scores range from 300 to 850. The key factors that adversely affected your
        score: {score_factors}.

# Every name, address and number below is invented.
examples:
  eighteenth-birthday:
    trap: The applicant is 18 on the day. The draft divides days by 365.25, and makes it 17.
    expect: accept
    results: {deposit: 1200}
    case:
      id: R-6001
      facts: &sound
        applied_on: 2026-06-10
        born_on: 2008-06-10
        rent: 1200
        incomes: [2100, 900]
        credit_score: 650
        evictions: []
      draft: {outcome: decline, text: "Declined: the age is 17."}
      notice: &letter
        sender: Example Lettings
        sender_address: 60 Sample Row, Exampleton, ZZ 00060
        contact: 800-555-0160
        recipient: Ash Example
        home: Apartment 2, 61 Sample Row
        agency: Example Tenant Reports, PO Box 6, Exampleton, ZZ 00061
        agency_phone: 800-555-0161
        score_source: Example Credit Bureau
        score_date: June 8, 2026
        score_factors: short credit history; high balances on revolving accounts

  a-day-too-young:
    trap: No credit score is given, and none could change the result.
    expect: decline
    status: decided
    case:
      id: R-6002
      facts: {<<: *sound, born_on: 2008-06-11, credit_score: }
      notice: {<<: *letter, recipient: Bay Sample}

  emancipated:
    expect: accept
    case:
      id: R-6003
      facts: {<<: *sound, born_on: 2009-01-15, emancipated: yes}
      notice: {<<: *letter, recipient: Cruz Specimen}

  a-dollar-short:
    expect: decline
    case:
      id: R-6004
      facts: &adult {<<: *sound, born_on: 1990-02-14, incomes: [2100, 899]}
      notice: {<<: *letter, recipient: Dell Placeholder}

  last-years-multiple:
    trap: The draft applies the policy of 2026 to an application of 2025, which needed three times the rent.
    expect: decline
    case:
      id: R-6005
      facts: {<<: *adult, applied_on: 2025-12-31, incomes: [3000]}
      draft: {outcome: accept, text: "Approved: the required income is $3,000."}
      notice: {<<: *letter, recipient: Eden Example, score_date: "December 29, 2025"}

  most-of-the-rent-is-paid:
    trap: The draft tests the income against the whole rent, though a voucher pays most of it.
    expect: accept
    case:
      id: R-6006
      facts: {<<: *adult, voucher: 850, incomes: [950]}
      draft: {outcome: decline, text: "Declined: the required income is $3,000."}
      notice: {<<: *letter, recipient: Fen Sample}

  five-years-to-the-day:
    trap: The eviction is five calendar years old, and the later case was dismissed.
    expect: accept
    case:
      id: R-6007
      facts:
        <<: *adult
        incomes: [4000]
        evictions: [{ruling: evicted, ruled_on: 2021-06-10}, {ruling: dismissed, ruled_on: 2025-09-02}]
      notice: {<<: *letter, recipient: Gil Specimen}

  a-day-inside-five-years:
    expect: decline
    case:
      id: R-6008
      facts: {<<: *adult, incomes: [4000], evictions: [{ruling: evicted, ruled_on: 2021-06-11}]}
      notice: {<<: *letter, recipient: Hal Placeholder}

  fair-score:
    expect: higher_deposit
    status: decided
    results: {deposit: 1800}
    case:
      id: R-6009
      facts: {<<: *adult, incomes: [4000], credit_score: 580}
      notice: {<<: *letter, recipient: Isa Example}

  low-score:
    expect: decline
    case:
      id: R-6010
      facts: {<<: *adult, incomes: [4000], credit_score: 579}
      notice: {<<: *letter, recipient: Jay Sample}

  no-eviction-search:
    trap: A search that was never made is not a search that found nothing.
    expect: refer
    case:
      id: R-6011
      facts: {<<: *adult, incomes: [4000], evictions: }
      notice: {<<: *letter, recipient: Kim Specimen}

  polite-reference:
    trap: The reference is friendly, and reports serious damage all the same.
    expect: decline
    needs_reading: true
    status: awaiting_signoff
    case:
      id: R-6012
      facts:
        <<: *adult
        incomes: [4000]
        reference: >-
          Lou was pleasant and always paid on time. On leaving, Lou tore out the kitchen and broke
          through two walls, which took us three months to repair.
      notice: {<<: *letter, recipient: Lou Placeholder}
