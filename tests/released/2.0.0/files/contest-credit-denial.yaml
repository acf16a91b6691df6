# For a person in the United States whom a lender has refused consumer credit. It decides nothing
# about the application. The parts that it looks for, and the deadlines, follow Regulation B
# (12 CFR 1002.9) and the Fair Credit Reporting Act (15 U.S.C. 1681i, 1681j and 1681m).
format: 2
id: contest-credit-denial
version: "1"
title: Contest a lender's refusal of credit
question: What does the lender's letter claim, what do your own documents show, and what is not in the letter?
guidance: >-
  Say nothing of what the lender should decide, or of whether it kept to the law. A reason beside an
  empty tick box was not given. Nor is it a specific reason to say only that the applicant fell
  short of the lender's own standards, or of its qualifying score. The factors that lowered a
  credit score are not the lender's reasons.

facts:
  letter_date: {type: date, required: true, label: date of the letter, also: [date, date of notice]}
  received_on: {type: date, optional: true, label: day on which you received the letter}
  other_errors: {type: text, optional: true, label: "anything else that is wrong, and why, in your own words"}

  # What the letter claims.
  reasons:
    type: list
    optional: true
    label: list of the lender's specific reasons
    fields:
      reason:
        type: text
        cues: [insufficient, excessive, delinquent, unable to verify, too high, too low, too short,
               too many, limited credit, no credit file, length of, irregular, collection, bankruptcy,
               foreclosure, garnishment, late payments, poor credit, not sufficient, application incomplete]
  stated_monthly_income:
    {type: money, min: 0, optional: true, label: monthly income in the letter, also: [monthly income]}
  stated_yearly_income:
    {type: money, min: 0, optional: true, label: yearly income in the letter, also: [annual income]}
  stated_debts:
    type: money
    min: 0
    optional: true
    label: monthly debt payments in the letter
    also: [monthly debts, monthly obligations]
  stated_late_payments:
    {type: integer, min: 0, max: 200, optional: true, label: number of late payments in the letter, also: [late payments]}

  # What the person's own documents show.
  own_pay: {type: money, min: 0, optional: true, label: gross pay in your documents, also: [gross pay, gross earnings]}
  own_pay_period:
    type: text
    optional: true
    label: period that this pay is for
    also: [pay frequency]
    choices: [weekly, biweekly, semimonthly, monthly, annual]
  own_debts:
    type: money
    min: 0
    optional: true
    label: total monthly debt payments in your documents
    also: [total monthly payments]
  own_late_payments:
    {type: integer, min: 0, max: 200, optional: true, label: number of late payments in your documents, also: [late payments]}

  # The parts of a notice. Each is the letter's own words, so "no" is not taken for one.
  action:
    <<: &part {type: text, optional: true, missing: ["no", "false", not given, not found, missing]}
    label: statement of the action taken
    cues: [unable to approve, unable to offer, cannot approve, can't approve, not approve, not able to,
           denied, declined, action taken, regret]
  lender:
    {<<: *part, label: lender's name and address, cues: [bank, credit union, lending, finance, street, avenue, suite]}
  reasons_offer:
    {<<: *part, label: offer to give the reasons on request, cues: [statement of reasons, statement of the specific reasons, why your application]}
  equal_credit:
    {<<: *part, label: Equal Credit Opportunity Act statement, cues: [Equal Credit Opportunity, discriminating]}
  supervisor:
    <<: *part
    label: federal agency's name and address
    cues: [federal agency, Consumer Financial Protection, Federal Trade Commission, Comptroller,
           Federal Deposit, Federal Reserve, National Credit Union]
  report_used:
    {<<: *part, label: statement that a credit report was used, cues: [credit report, consumer report, in a report, in whole or in part]}
  bureau:
    <<: *part
    label: credit reporting agency's name, address and phone number
    cues: [bureau, Equifax, Experian, TransUnion, PO Box, P.O. Box, toll-free]
  bureau_role:
    {<<: *part, label: statement that the reporting agency did not decide, cues: [no part, did not make, unable to supply]}
  free_report:
    {<<: *part, label: statement of your right to a free report within 60 days, cues: [free copy, free report, free of charge]}
  dispute_right:
    {<<: *part, label: statement of your right to dispute the report, cues: [dispute, inaccurate]}
  score: {type: integer, min: 100, max: 1000, optional: true, label: credit score in the letter, also: [credit score, FICO score]}
  score_range: {<<: *part, label: range of possible scores, cues: [range, low of]}
  score_date: {type: date, optional: true, label: date of the score, also: [score date]}
  score_factors: {<<: *part, label: key factors that lowered the score, cues: [factors]}
  score_source:
    {<<: *part, label: name of the score's provider, cues: [score from, score was provided, score provided, source]}

documents:
  date_order: mdy
  read_in_full: true
  filed_only: [received_on, other_errors]
  named:
    denial_letter:
      label: lender's letter
      gives: [letter_date, reasons, stated_monthly_income, stated_yearly_income, stated_debts,
              stated_late_payments, action, lender, reasons_offer, equal_credit, supervisor,
              report_used, bureau, bureau_role, free_report, dispute_right, score, score_range,
              score_date, score_factors, score_source]

tables:
  paydays:
    type: integer
    label: pay periods in a year
    keys: [own_pay_period]
    rows: {weekly: 52, biweekly: 26, semimonthly: 24, monthly: 12, annual: 1}

figures:
  reasons_given: {each: one in reasons, type: text, label: reasons given, formula: one.reason}
  stated_income:
    type: money
    label: monthly income by the letter
    formula: stated_monthly_income if present(stated_monthly_income) else round(stated_yearly_income / 12, 2)
  own_income:
    type: money
    label: gross monthly income by your documents
    formula: round(own_pay * paydays(own_pay_period) / 12, 2)
  income_stated: {type: boolean, formula: present(stated_monthly_income) or present(stated_yearly_income)}
  income_shown: {type: boolean, formula: present(own_pay) and present(own_pay_period)}
  # A dollar is allowed for the lender's rounding.
  income_disputed: {type: boolean, formula: income_stated and income_shown and own_income > stated_income + 1}
  debts_disputed:
    {type: boolean, formula: present(stated_debts) and present(own_debts) and own_debts < stated_debts - 1}
  late_payments_disputed:
    type: boolean
    formula: present(stated_late_payments) and present(own_late_payments) and own_late_payments < stated_late_payments
  report_mentioned: {type: boolean, formula: present(report_used) or present(bureau) or present(score)}
  ask_lender_by:
    type: date
    label: last day for your request for reasons to reach the lender
    formula: add_days(letter_date, 60)
  free_report_by:
    type: date
    label: last day to ask for a free copy of any credit report that was used
    formula: add_days(received_on if present(received_on) and received_on > letter_date else letter_date, 60)

results: [ask_lender_by, free_report_by]

outcomes:
  checked:
    effect: favourable
    sentence: The lender's letter has been checked. Only the lender can change its decision.
  refer: {effect: referral, sentence: The lender's letter has not been fully checked yet.}

grounds:
  reasons_found:
    when: &reasons count(reasons) > 0
    requires: checked
    reason: "The letter gives as its reasons: {reasons_given}."
    citation: the lender's letter
  income_differs:
    when: income_disputed
    requires: checked
    reason: The letter puts your income at {stated_income} a month, and your documents show {own_income}. Your reply disputes that.
    citation: &both the lender's letter and your documents
  income_claimed:
    when: income_stated and not income_disputed
    requires: checked
    reason: The letter puts your income at {stated_income} a month. Your reply does not dispute that.
    citation: the lender's letter
  income_documented:
    when: income_shown and not income_disputed
    requires: checked
    reason: Your documents show an income of {own_income} a month.
    citation: your documents
  pay_has_no_period:
    when: present(own_pay) and not present(own_pay_period)
    requires: checked
    reason: Your gross pay of {own_pay} could not be compared, since the period that it is for was not found.
    citation: your documents
  debts_differ:
    when: debts_disputed
    requires: checked
    reason: The letter puts your debt payments at {stated_debts} a month, and your documents show {own_debts}. Your reply disputes that.
    citation: *both
  debts_claimed:
    when: present(stated_debts) and not debts_disputed
    requires: checked
    reason: The letter puts your debt payments at {stated_debts} a month. Your reply does not dispute that.
    citation: the lender's letter
  debts_documented:
    when: present(own_debts) and not debts_disputed
    requires: checked
    reason: Your documents show debt payments of {own_debts} a month.
    citation: your documents
  late_payments_differ:
    when: late_payments_disputed
    requires: checked
    reason: The letter puts your late payments at {stated_late_payments}, and your documents show {own_late_payments}. Your reply disputes that.
    citation: *both
  late_payments_claimed:
    when: present(stated_late_payments) and not late_payments_disputed
    requires: checked
    reason: The letter puts your late payments at {stated_late_payments}. Your reply does not dispute that.
    citation: the lender's letter
  late_payments_documented:
    when: present(own_late_payments) and not late_payments_disputed
    requires: checked
    reason: Your documents show the number of late payments as {own_late_payments}.
    citation: your documents
  no_action:
    when: &no_action not present(action)
    requires: checked
    reason: "Not found in the letter: a statement of the action taken."
    citation: 12 CFR 1002.9(a)(2)
  no_lender:
    when: &no_lender not present(lender)
    requires: checked
    reason: "Not found in the letter: the lender's name and address."
    citation: 12 CFR 1002.9(a)(2)
  no_reasons:
    when: &no_reasons count(reasons) == 0 and not present(reasons_offer)
    requires: checked
    reason: "Not found in the letter: specific reasons, or the right to ask for them."
    citation: 12 CFR 1002.9(a)(2) and (b)(2)
  no_equal_credit:
    when: &no_equal_credit not present(equal_credit)
    requires: checked
    reason: "Not found in the letter: the Equal Credit Opportunity Act statement."
    citation: 12 CFR 1002.9(a)(2) and (b)(1)
  no_supervisor:
    when: &no_supervisor not present(supervisor)
    requires: checked
    reason: "Not found in the letter: the name and address of the federal agency that oversees the lender."
    citation: 12 CFR 1002.9(a)(2)
  no_bureau:
    when: &no_bureau report_mentioned and not present(bureau)
    requires: checked
    reason: "Not found in the letter: the credit reporting agency's name, address and phone number."
    citation: 15 U.S.C. 1681m(a)(3)(A)
  no_bureau_role:
    when: &no_bureau_role report_mentioned and not present(bureau_role)
    requires: checked
    reason: "Not found in the letter: a statement that the reporting agency did not decide and cannot give the reasons."
    citation: 15 U.S.C. 1681m(a)(3)(B)
  no_free_report:
    when: &no_free_report report_mentioned and not present(free_report)
    requires: checked
    reason: "Not found in the letter: the right to a free copy of the report within 60 days."
    citation: 15 U.S.C. 1681m(a)(4)(A)
  no_dispute_right:
    when: &no_dispute_right report_mentioned and not present(dispute_right)
    requires: checked
    reason: "Not found in the letter: the right to dispute the report with the reporting agency."
    citation: 15 U.S.C. 1681m(a)(4)(B)
  no_score_range:
    when: &no_score_range present(score) and not present(score_range)
    requires: checked
    reason: "Not found in the letter: the range of possible credit scores."
    citation: 15 U.S.C. 1681m(a)(2)(B)
  no_score_date:
    when: &no_score_date present(score) and not present(score_date)
    requires: checked
    reason: "Not found in the letter: the date of the credit score."
    citation: 15 U.S.C. 1681m(a)(2)(B)
  no_score_factors:
    when: &no_score_factors present(score) and not present(score_factors)
    requires: checked
    reason: "Not found in the letter: the key factors that lowered the credit score."
    citation: 15 U.S.C. 1681m(a)(2)(B)
  no_score_source:
    when: &no_score_source present(score) and not present(score_source)
    requires: checked
    reason: "Not found in the letter: the name of the credit score's provider."
    citation: 15 U.S.C. 1681m(a)(2)(B)
  report_rights:
    when: report_mentioned
    requires: checked
    reason: >-
      Your reply goes to the lender. If the credit report itself is wrong, dispute that with the
      reporting agency too, which you may do at any time. It usually has 30 days to look into it,
      and 15 more if you send it more in that time.
    citation: 15 U.S.C. 1681i(a)(1)
  deadlines:
    when: present(letter_date)
    requires: checked
    reason: >-
      Each deadline is 60 days. That for the reasons is counted from the letter's date, and that for
      the report from the day you received the letter, or from its date if you gave no such day.
      If one has passed, you can still ask.
    citation: 12 CFR 1002.9(a)(2)(ii) and 15 U.S.C. 1681j(b)

notice:
  from_person: true
  challenge: If a fact is wrong, file the case again. This is not legal advice.
  fields:
    sender: your name
    sender_address: your address
    contact: your phone number or e-mail address
    recipient: the lender's name and address
    reference: the number of your application, or none
  parts:
    - {heading: Request to review my application for credit, text: "I am writing about your letter of {letter_date}."}
    - {unless_none: reference, text: "The number of my application is {reference}."}
    - {when: *reasons, text: "You gave as your reasons: {reasons_given}."}

    - <<: &disputed {heading: What I dispute, numbered: true}
      when: income_disputed
      text: The income in your letter comes to {stated_income} a month. My documents show a gross income of {own_income} a month, from {own_pay_period} pay of {own_pay}.
    - <<: *disputed
      when: debts_disputed
      text: Your letter puts my debt payments at {stated_debts} a month. My documents show {own_debts}.
    - <<: *disputed
      when: late_payments_disputed
      text: Your letter puts my late payments at {stated_late_payments}. My documents show {own_late_payments}.
    - {<<: *disputed, when: present(other_errors), text: "{other_errors}"}

    - <<: &shown {heading: What my documents show, numbered: true}
      when: income_shown and not income_stated
      text: My gross income is {own_income} a month, from {own_pay_period} pay of {own_pay}. Please tell me the figure that you used.
    - <<: *shown
      when: present(own_debts) and not present(stated_debts)
      text: My debt payments are {own_debts} a month. Please tell me the figure that you used.
    - <<: *shown
      when: present(own_late_payments) and not present(stated_late_payments)
      text: The number of my late payments is {own_late_payments}. Please tell me the number that you used.

    - <<: &lacking {heading: What I did not find in your letter, numbered: true}
      when: *no_action
      text: A statement of the action taken (12 CFR 1002.9(a)(2)).
    - <<: *lacking
      when: *no_lender
      text: Your name and address (12 CFR 1002.9(a)(2)).
    - <<: *lacking
      when: *no_reasons
      text: Specific reasons, or my right to ask for them (12 CFR 1002.9(a)(2) and (b)(2)).
    - <<: *lacking
      when: *no_equal_credit
      text: The Equal Credit Opportunity Act statement (12 CFR 1002.9(a)(2) and (b)(1)).
    - <<: *lacking
      when: *no_supervisor
      text: The name and address of the federal agency that oversees you (12 CFR 1002.9(a)(2)).
    - <<: *lacking
      when: *no_bureau
      text: The credit reporting agency's name, address and phone number (15 U.S.C. 1681m(a)(3)(A)).
    - <<: *lacking
      when: *no_bureau_role
      text: A statement that the reporting agency did not decide and cannot give the reasons (15 U.S.C. 1681m(a)(3)(B)).
    - <<: *lacking
      when: *no_free_report
      text: My right to a free copy of the report within 60 days (15 U.S.C. 1681m(a)(4)(A)).
    - <<: *lacking
      when: *no_dispute_right
      text: My right to dispute the report with the reporting agency (15 U.S.C. 1681m(a)(4)(B)).
    - <<: *lacking
      when: *no_score_range
      text: The range of possible credit scores (15 U.S.C. 1681m(a)(2)(B)).
    - <<: *lacking
      when: *no_score_date
      text: The date of the credit score (15 U.S.C. 1681m(a)(2)(B)).
    - <<: *lacking
      when: *no_score_factors
      text: The key factors that lowered the credit score (15 U.S.C. 1681m(a)(2)(B)).
    - <<: *lacking
      when: *no_score_source
      text: The name of the credit score's provider (15 U.S.C. 1681m(a)(2)(B)).

    - <<: &asked {heading: What I ask, numbered: true}
      text: Please look at my application again with the enclosed documents, correct any figure that is wrong, and answer in writing.
    - <<: *asked
      text: Please send me any specific principal reason, or other part of the notice, that your letter does not give (12 CFR 1002.9(a)(2)).
    - <<: *asked
      when: not report_mentioned
      text: Please tell me whether you used a credit report, and if so, which agency supplied it (15 U.S.C. 1681m(a)).
    - <<: *asked
      when: not present(score)
      text: If you used a credit score, please send it with its range, date, key factors and provider (15 U.S.C. 1681m(a)(2)).
    - <<: *asked
      text: If you relied on information from anyone but a credit reporting agency, please tell me its nature (15 U.S.C. 1681m(b)).

# Every name, address and number below is invented.
examples:
  wrong-income:
    trap: The letter's income is too low, and it names a credit report without the rights that go with one.
    expect: checked
    needs_reading: true
    case:
      id: C-1001
      facts: {received_on: 2026-03-09}
      documents:
        - id: denial_letter
          text: |
            Example Savings Bank, 1 Sample Street, Exampleton, ZZ 00001

            Date: March 4, 2026

            Dear Avery Example,

            We are unable to approve your application for a personal loan. Your income is
            insufficient for the amount requested. We used a monthly income of $3,100.

            We based our decision in part on a credit report from Example Credit Bureau,
            PO Box 3, Exampleton, ZZ 00003, 800-555-0101.
        - id: pay_stub
          text: |
            Example Ltd, pay statement
            Pay frequency: biweekly
            Gross pay: $2,400.00
            Net pay: $1,871.20
      notice: &reply
        sender: Avery Example
        sender_address: 4 Sample Lane, Exampleton, ZZ 00004
        contact: 800-555-0104
        recipient: Example Savings Bank, 1 Sample Street, Exampleton, ZZ 00001
        reference: L-20417

  no-reasons:
    trap: Falling short of the lender's own standards is no specific reason.
    expect: checked
    needs_reading: true
    case:
      id: C-1002
      documents:
        - id: denial_letter
          text: |
            Date: January 12, 2026

            Your application was declined, as it does not meet our internal standards.
      notice: {<<: *reply, sender: Blake Sample, reference: none}
