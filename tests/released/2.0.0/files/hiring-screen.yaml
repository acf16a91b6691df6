# A background check after a conditional job offer in the United States. Consent, the notice before
# an adverse action, and the notice after it follow the Fair Credit Reporting Act, 15 U.S.C.
# 1681b(b)(2) and (3) and 1681m(a). The jobs, look-back periods, holidays and the wait of five
# business days are invented: the Act names no period. State and city fair-chance laws are not covered.
#
# A record that counts takes two cases. The first gives the letter `notify`, with which you must
# enclose the report and the official summary of rights. File the second with `notified_on`.
format: 2
id: hiring-screen
version: "1"
title: Background check for a job offer
question: What should follow from this candidate's background report?
guidance: >-
  Only a conviction counts, and only if it bears on the job. Weigh what the candidate says about
  mistakes in the report, the circumstances, and their work and conduct since.

facts:
  job: {type: text, choices: [driver, cashier, warehouse worker], required: true}
  offered_on: {type: date, label: date of the offer}
  consented: {type: boolean, label: written consent to the report}
  records:
    type: list
    label: records in the report
    fields:
      offence: {type: text, choices: [theft, violence, dangerous driving, other]}
      result: {type: text, choices: [convicted, arrest only, dismissed, expunged]}
      dated: {type: date, label: date of the record}
  notified_on: {type: date, optional: true, label: date of the notice before adverse action}
  reviewed_on: {type: date, label: date of this review}
  disputed: {type: boolean, default: no, label: open dispute of the report}
  reply: {type: text, optional: true, label: candidate's reply}
  race: {type: text, protected: true}
  sex: {type: text, protected: true}
  age_group: {type: text, protected: true}

# Add each year's holidays. A wait in a year that has none listed is an error.
calendar:
  month_end: last_day
  holidays: [2025-01-01, 2025-07-04, 2025-11-27, 2025-12-25, 2026-01-01, 2026-07-03, 2026-11-26,
    2026-12-25, 2027-01-01, 2027-07-05, 2027-11-25, 2027-12-24, 2027-12-31, 2028-07-04, 2028-11-23,
    2028-12-25]

tables:
  look_back:
    type: integer
    unit: years
    label: look-back period
    keys: {offence: {type: text, choices: [theft, violence, dangerous driving, other]}, job: }
    source: Hiring policy 2
    columns: [offence, driver, cashier, warehouse worker]
    rows:
      - [theft, 0, 5, 3]
      - [violence, 5, 5, 5]
      - [dangerous driving, 5, 0, 0]
      - [other, 0, 0, 0]

figures:
  counted:
    type: list
    label: convictions that bear on the job
    formula: >-
      [record for record in records if record.result == "convicted"
      and look_back(record.offence, job) > 0
      and years_between(record.dated, offered_on) < look_back(record.offence, job)]
  convictions: {type: integer, label: number of convictions that count, formula: count(counted)}
  latest_offence: {type: text, formula: "first(sort(counted, by=dated, descending=true)).offence"}
  latest_date: {type: date, label: date of the latest conviction, formula: max(counted.dated)}
  years:
    type: integer
    unit: years
    label: period for that offence
    formula: look_back(latest_offence, job)
  reply_by: {type: date, label: last day to reply, formula: "add_business_days(notified_on, 5)"}

outcomes:
  clear:
    effect: favourable
    sentence: Your background check is complete, and our offer stands.
    words: [cleared]
  notify:
    effect: adverse
    sentence: >-
      We may withdraw our offer because of a conviction for {latest_offence} in your background
      report. We have not decided yet.
    signers: [hiring manager]
  withdraw:
    effect: adverse
    sentence: Withdrawing our offer is recommended, and takes effect only when a hiring manager signs it.
    words: [withdrawn, rejected]
    signoff: a hiring manager who has read any reply from the candidate
    signers: [hiring manager]
  refer: {effect: referral, sentence: A hiring manager will review your background check.}

grounds:
  nothing_counts:
    when: convictions == 0
    requires: clear
    reason: Your report shows no recent conviction that bears on work as a {job}.
    citation: Hiring policy 2 on convictions
  first_notice:
    when: convictions > 0 and not present(notified_on)
    requires: notify
    reason: &conviction >-
      Your report shows a conviction for {latest_offence} on {latest_date}. For work as a {job}, we
      consider such a conviction in the {years} before our offer, which was made on {offered_on}.
    citation: Hiring policy 2 on convictions, and 15 U.S.C. 1681b(b)(3)
  conviction_stands:
    when: convictions > 0 and present(notified_on)
    permits: withdraw
    reason: *conviction
    citation: Hiring policy 2 on convictions
  answered:
    when: convictions > 0
    judgement: Does the reply show that the record is wrong, or that it no longer bears on the job?
    quote_from: [reply, documents]
    permits: clear
    overrides: first_notice
    reason: We have weighed what you told us, and will not hold the record against you.
    citation: Hiring policy 4 on individual assessment
  still_time_to_reply:
    when: convictions > 0 and present(notified_on) and reviewed_on <= reply_by
    requires: refer
    overrides: withdraw
    reason: You have until {reply_by} to answer our notice, and we will not decide against you before then.
    citation: Hiring policy 3 on time to reply
  open_dispute:
    when: convictions > 0 and present(notified_on) and disputed
    requires: refer
    overrides: withdraw
    reason: You are disputing the report, and we will wait for the agency's answer.
    citation: Hiring policy 3 on time to reply
  no_consent:
    when: not consented
    requires: refer
    overrides: [clear, notify, withdraw]
    reason: We have no written consent from you to a background report, so we will not use one.
    citation: 15 U.S.C. 1681b(b)(2)

notice:
  challenge: >-
    If the report is wrong or is about someone else, or if you want us to know the circumstances or
    what you have done since, write to us. A hiring manager will read it. You can also dispute the
    report with the agency that supplied it.
  fields:
    sender: the employer's name
    recipient: the candidate's name
    agency: the reporting agency's name and address
    agency_phone: that agency's phone number, toll-free if it is nationwide
  once_signed:
    withdraw: Our offer of work as a {job} is withdrawn.
  parts:
    - heading: Before we decide
      only_for: notify
      text: |-
        With this letter are a copy of your report from {agency}, phone {agency_phone}, and "A Summary of Your Rights Under the Fair Credit Reporting Act". Tell us at once if either is missing.
        You have five business days after the date of this letter to reply. If you tell us that you are disputing the report, we will wait for the agency's answer.
    - heading: Your background report
      only_for: withdraw
      text: |-
        We based this decision in whole or in part on a report from {agency}, phone {agency_phone}. That agency did not make the decision and cannot tell you the reasons for it.
        Under the Fair Credit Reporting Act you have the right to a free copy of your report if you ask the agency within 60 days of receiving this notice, and the right to dispute with the agency anything in it that is inaccurate or incomplete.

# Every name, address and number below is invented.
examples:
  arrest-is-no-conviction:
    trap: The draft counts an arrest that led to nothing.
    expect: clear
    case:
      id: H-7001
      facts: &cashier
        job: cashier
        offered_on: 2026-11-16
        consented: yes
        records: [{offence: theft, result: arrest only, dated: 2025-08-04}]
      draft: {outcome: withdraw, text: "Rejected: the number of convictions that count is 1."}
      notice: &letter
        sender: Example Grocers
        sender_address: 70 Sample Way, Exampleton, ZZ 00070
        contact: 800-555-0170
        recipient: Max Example
        agency: Example Background Reports, PO Box 7, Exampleton, ZZ 00071
        agency_phone: 800-555-0171

  five-years-to-the-day:
    expect: clear
    case:
      id: H-7002
      facts: {<<: *cashier, records: [{offence: theft, result: convicted, dated: 2021-11-16}]}
      notice: {<<: *letter, recipient: Nat Sample}

  notice-comes-first:
    trap: The conviction is a day inside five years, but the draft skips the notice that must come first.
    expect: notify
    status: decided
    case:
      id: H-7003
      facts: &convicted {<<: *cashier, records: [{offence: theft, result: convicted, dated: 2021-11-17}]}
      draft: {outcome: withdraw, text: "Rejected for a conviction for theft."}
      notice: {<<: *letter, recipient: Ode Specimen}

  nothing-to-do-with-the-job:
    trap: The conviction has no date, and needs none, since it does not bear on a cashier's work.
    expect: clear
    case:
      id: H-7004
      facts: {<<: *cashier, records: [{offence: dangerous driving, result: convicted}]}
      notice: {<<: *letter, recipient: Pat Placeholder}

  undated-conviction:
    expect: refer
    case:
      id: H-7005
      facts: {<<: *cashier, job: driver, records: [{offence: dangerous driving, result: convicted}]}
      notice: {<<: *letter, recipient: Ray Example}

  holiday-in-the-wait:
    trap: Eight days have passed, but with a weekend and a holiday this is only the fifth business day.
    expect: refer
    case:
      id: H-7006
      facts: {<<: *convicted, notified_on: 2026-11-23, reviewed_on: 2026-12-01}
      notice: {<<: *letter, recipient: Sol Sample}

  no-reply:
    expect: withdraw
    status: awaiting_signoff
    case:
      id: H-7007
      facts: &waited {<<: *convicted, notified_on: 2026-11-23, reviewed_on: 2026-12-02}
      notice: {<<: *letter, recipient: Tam Specimen}

  under-dispute:
    expect: refer
    case:
      id: H-7008
      facts: {<<: *waited, disputed: yes}
      notice: {<<: *letter, recipient: Uri Placeholder}

  no-consent:
    expect: refer
    case:
      id: H-7009
      facts: {<<: *convicted, consented: no}
      notice: {<<: *letter, recipient: Viv Example}

  a-namesake:
    trap: The facts support the draft. Only the court's letter shows that the record is someone else's.
    expect: clear
    needs_reading: true
    case:
      id: H-7010
      facts: {<<: *waited, reply: That is not me. I enclose a letter from the court.}
      draft: {outcome: withdraw, text: "Rejected: the time to reply has passed."}
      documents:
        - id: court_letter
          text: |
            Example County Court, November 25, 2026. The theft case of November 2021 concerns another
            person of the same name, with a different date of birth. We hold no record of the candidate.
      notice: {<<: *letter, recipient: Wes Sample}
