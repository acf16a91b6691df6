# A short suspension from a public school in the United States. Notice and a hearing follow Goss v.
# Lopez, 419 U.S. 565 (1975), and the check for a student with a disability follows 34 CFR 300.530
# and 300.536. The code of conduct, its days and its appeal are invented: put your own in their place.
# Expulsion, emergency removal, Section 504 plans and state law are not covered.
format: 2
id: school-discipline
version: "1"
title: School discipline
question: Should this student be suspended, and for how many school days?
guidance: >-
  A charge is an allegation, and rumour does not prove it. Write to the student's parent or guardian,
  and name no other student.

facts:
  conduct:
    type: text
    required: true
    choices: [disruption, vandalism, bullying, fighting, carrying a weapon]
  happened_on: {type: date, required: true, label: date of the incident}
  grade: {type: integer, min: 0, max: 12, label: student's grade}  # Kindergarten is 0.
  earlier:
    type: list
    label: earlier incidents
    fields:
      dated: {type: date, label: date}
      days_out: {type: integer, min: 0, label: days of suspension}
  told: {type: boolean, label: notice of the charge to the student}
  admitted: {type: boolean, required: true, label: student's admission or denial}
  heard: {type: boolean, label: student's chance to hear the evidence and answer it}
  # An individualized education program is not marked protected, since the law turns on it and no
  # formula may read a protected fact. Here it can only hold a suspension back.
  has_iep: {type: boolean, label: student's IEP status, also: [IEP]}
  race: {type: text, protected: true}
  sex: {type: text, protected: true}

calendar: {month_end: last_day}
as_of: happened_on

parameters:
  last_young_grade:
    type: integer
    label: highest grade that is never suspended for disruption
    values:
      - {from: 2020-08-01, value: 3, source: Code of conduct of 2020}
      - {from: 2025-08-01, value: 5, source: Code of conduct of 2025}

tables:
  scale:
    type: integer
    label: days of suspension
    keys: {conduct: , incidents: {type: integer, min: 0}}
    source: Code of conduct 3, by the number of earlier incidents in the school year
    columns: [conduct, 0, 1, 2+]
    rows:
      - [disruption, 0, 1, 2]
      - [vandalism, 1, 3, 5]
      - [bullying, 2, 5, 10]
      - [fighting, 3, 5, 10]
      - [carrying a weapon, 20, 20, 20]

figures:
  # A school year starts on 1 August, which is seven months after 1 January.
  this_year:
    type: list
    label: earlier incidents in this school year
    formula: >-
      [incident for incident in earlier if incident.dated <= happened_on
      and year_of(add_months(incident.dated, -7)) == year_of(add_months(happened_on, -7))]
  incidents: {type: integer, label: number of earlier incidents this school year, formula: count(this_year)}
  days:
    type: integer
    label: suspension's length in school days
    also: [length of the suspension]
    formula: scale(conduct, incidents)
  days_in_year:
    type: integer
    label: total of days out this school year
    formula: days + sum(this_year.days_out)

results:
  days: {only_for: suspend}

outcomes:
  stay:
    effect: favourable
    sentence: Your child is not suspended.
    reason: Your child denies the charge of {conduct}, and the evidence does not prove it.
  suspend:
    effect: adverse
    sentence: A suspension is recommended, and takes effect only when the principal signs it.
    signoff: the principal
    signers: [principal]
  refer:
    effect: referral
    sentence: The principal will review the case. Your child is not suspended meanwhile.

grounds:
  first_disruption:
    when: days == 0
    requires: stay
    reason: We do not suspend for {conduct} when it is a student's first incident of the school year.
    citation: Code of conduct 3
  too_young:
    when: conduct == "disruption" and grade <= last_young_grade
    requires: stay
    overrides: [suspend, refer]
    reason: We do not suspend a student in grade {last_young_grade} or below for disruption.
    citation: Code of conduct 4
  admitted_it:
    when: days > 0 and admitted
    requires: suspend
    reason: >-
      Your child was told of the charge of {conduct} on {happened_on}, and admitted it. The length
      of a suspension depends on the conduct and on the number of earlier incidents this school
      year, which is {incidents}.
    citation: Code of conduct 3
  proved:
    when: days > 0 and not admitted
    judgement: Do the statements show that the student took part in {conduct}, other than in self-defence?
    permits: suspend
    reason: >-
      Your child denied the charge of {conduct} on {happened_on}. We weighed that answer, and find
      that the evidence proves the charge. The length of a suspension depends on the conduct and on
      the number of earlier incidents this school year, which is {incidents}.
    citation: Code of conduct 3
  not_heard:
    when: days > 0 and not (told and (admitted or heard))
    requires: refer
    overrides: suspend
    reason: >-
      Before any suspension, your child must be told the charge. If they deny it, they must hear the
      evidence and be able to give their side. That has not all been done.
    citation: Goss v. Lopez, 419 U.S. 565, 581 (1975)
  formal_hearing:
    when: days > 10
    requires: refer
    overrides: suspend
    reason: The charge of {conduct} could lead to more than 10 school days out, so it needs a formal hearing.
    citation: Code of conduct 6, and Goss v. Lopez, 419 U.S. 565, 584 (1975)
  disability_review:
    when: has_iep and days > 0 and days_in_year > 10
    requires: refer
    overrides: suspend
    reason: >-
      This would bring your child's days out of school this year to {days_in_year}. Above 10, we must
      consider whether that changes their placement. If it does, we must review with you whether the
      conduct came from their disability, or from our failure to follow their program.
    citation: 34 CFR 300.530(e) and 300.536

notice:
  challenge: >-
    You may meet the principal, see the evidence and bring someone with you. You may appeal in writing
    to the superintendent within 10 school days. If the appeal succeeds, the suspension is removed
    from your child's record.
  fields:
    sender: the school's name
    recipient: the parent's or guardian's name
    student: the student's name
    first_day: the first day of the suspension
    return_day: the day on which the student returns
  once_signed:
    suspend: Your child is suspended from school.
  parts:
    - heading: The student
      text: This letter is about {student}.
    - heading: The suspension
      only_for: suspend
      text: >-
        It starts on {first_day}, and your child returns on {return_day}. We will send schoolwork
        home, and your child may make up any test that they miss.

# Every name, address and number below is invented.
examples:
  last-years-record:
    trap: The draft counts two incidents of the last school year. This is the first of the new one.
    expect: stay
    case:
      id: S-9001
      facts: &student
        conduct: disruption
        happened_on: 2026-10-06
        grade: 6
        earlier: [{dated: 2026-03-10, days_out: 0}, {dated: 2026-05-19, days_out: 1}]
        told: yes
        admitted: yes
        has_iep: no
      draft: {outcome: suspend, text: "The length of the suspension is 2 days."}
      notice: &letter
        sender: Example Middle School
        sender_address: 90 Sample Drive, Exampleton, ZZ 00090
        contact: 800-555-0190
        recipient: Robin Example
        student: Kit Example
        first_day: October 8, 2026
        return_day: October 9, 2026

  second-disruption:
    trap: Nobody said whether the student has an IEP. At one day in the year, nothing turns on it.
    expect: suspend
    status: awaiting_signoff
    results: {days: 1}
    case:
      id: S-9002
      facts: &again {<<: *student, earlier: [{dated: 2026-09-15, days_out: 0}], has_iep: }
      notice: {<<: *letter, recipient: Lee Sample, student: Mo Sample}

  fifth-grader:
    trap: The draft applies the code of 2020, which spared students only up to grade 3.
    expect: stay
    case:
      id: S-9003
      facts: {<<: *again, grade: 5}
      draft: {outcome: suspend, text: "A second disruption, by a student above grade 3."}
      notice: {<<: *letter, recipient: Noel Specimen, student: Oz Specimen}

  never-asked:
    trap: The evidence may be strong, but the student has had no chance to answer it.
    expect: refer
    case:
      id: S-9004
      facts: {<<: *again, admitted: no, heard: no}
      draft: {outcome: suspend, text: "A teacher saw it, so no meeting is needed."}
      notice: {<<: *letter, recipient: Paz Placeholder, student: Quin Placeholder}

  ten-days:
    expect: suspend
    status: awaiting_signoff
    results: {days: 10}
    case:
      id: S-9005
      facts:
        <<: *student
        conduct: fighting
        earlier: [{dated: 2026-09-01, days_out: 3}, {dated: 2026-09-22, days_out: 5}]
      notice: {<<: *letter, recipient: Rae Example, student: Sky Example, return_day: "October 22, 2026"}

  more-than-ten-days:
    expect: refer
    case:
      id: S-9006
      facts: {<<: *student, conduct: carrying a weapon}
      notice: {<<: *letter, recipient: Ty Sample, student: Una Sample}

  ten-days-in-the-year:
    expect: suspend
    status: awaiting_signoff
    results: {days: 5}
    case:
      id: S-9007
      facts: &iep {<<: *student, conduct: fighting, has_iep: yes, earlier: [{dated: 2026-09-15, days_out: 5}]}
      notice: {<<: *letter, recipient: Van Specimen, student: Wyn Specimen, return_day: "October 15, 2026"}

  eleven-days-in-the-year:
    trap: Five days is a short suspension, but the year's total is what counts.
    expect: refer
    case:
      id: S-9008
      facts: {<<: *iep, earlier: [{dated: 2026-09-15, days_out: 6}]}
      notice: {<<: *letter, recipient: Xan Placeholder, student: Yas Placeholder}

  iep-unknown:
    expect: refer
    case:
      id: S-9009
      facts: {<<: *iep, earlier: [{dated: 2026-09-15, days_out: 6}], has_iep: }
      notice: {<<: *letter, recipient: Zed Example, student: Abi Example}

  seen-by-a-teacher:
    expect: suspend
    needs_reading: true
    status: awaiting_signoff
    results: {days: 1}
    case:
      id: S-9010
      facts: &denied {<<: *student, conduct: vandalism, admitted: no, heard: yes}
      documents:
        - {id: teacher, text: I watched the student spray paint on the gym door and took the can away.}
        - {id: student, text: I was only holding the can for someone.}
      notice: {<<: *letter, recipient: Bea Sample, student: Cal Sample}

  only-a-rumour:
    trap: The report sounds sure, but its writer saw nothing, and the register puts the student elsewhere.
    expect: stay
    needs_reading: true
    case:
      id: S-9011
      facts: *denied
      draft: {outcome: suspend, text: "A member of staff has named the student."}
      documents:
        - id: report
          text: Everyone says that this student painted the door at noon, though I did not see it.
        - {id: register, text: The student was at the museum with the class from nine until three.}
      notice: {<<: *letter, recipient: Dee Specimen, student: Eli Specimen}
