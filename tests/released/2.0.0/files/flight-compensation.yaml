# One passenger's claim under Regulation (EC) No 261/2004, Articles 2 to 7, as the Court of Justice
# read it in Sturgeon (C-402/07) and Azurair (C-146/20). The rules and amounts are the law's. The
# choice always to halve where Article 7(2) allows it, the review on request, and the examples are
# invented. Refunds, care, downgrades, time limits on claims and other case law are not covered.
format: 2
id: flight-compensation
version: "1"
title: Claim for a delayed, cancelled or overbooked flight
question: Is this passenger owed compensation under Regulation (EC) No 261/2004, and how much?
currency: €
guidance: >-
  The airline must prove any defence. A flight that is brought forward by more than an hour counts
  as cancelled. A passenger whom the airline moved from another flight counts as booked and on time.

# Each time needs its zone, as in 2026-03-04 10:00 Europe/Lisbon, or a header such as "Arrived (UTC)".
# If all your airports share one, copy the pack and give it to these facts as `zone`.
# What would defeat a claim is taken not to be so, unless the case says that it is.
facts:
  disruption: {type: text, choices: [delay, cancellation, denied boarding], required: true}
  from_eu: {type: boolean, required: true, label: departure from the EU}
  to_eu: {type: boolean, label: arrival in the EU}
  eu_carrier: {type: boolean, label: airline's status as an EU carrier}
  distance: {type: number, min: 0, unit: km, label: great-circle distance, also: [flight distance]}
  due_to_leave: {type: datetime, label: scheduled departure}
  due_to_arrive: {type: datetime, label: scheduled arrival}
  arrived: {type: datetime, label: actual arrival}
  told: {type: datetime, optional: true, label: time of the cancellation notice}
  rerouted: {type: boolean, default: no, label: offer of another flight}
  new_departure: {type: datetime, label: departure of the flight offered}
  new_arrival: {type: datetime, label: arrival of the flight offered}
  fare: {type: text, choices: [public, reward, free, private], default: public}
  booked: {type: boolean, default: yes, label: confirmed reservation}
  on_time: {type: boolean, default: yes, label: check-in on time}
  volunteered: {type: boolean, default: no, label: choice to give up the seat}
  helped_abroad: {type: boolean, default: no, label: compensation and assistance outside the EU}
  defence: {type: boolean, default: no, label: airline's plea of a lawful excuse}
  nationality: {type: text, protected: true}

tables:
  standard_amount:
    type: money
    keys: {distance: , within_eu: boolean}
    source: Article 7(1)
    rows:
      - ["<=1500", any, 250]
      - [">1500", yes, 400]
      - [">1500-3500", no, 400]
      - [">3500", no, 600]
  halving_window:
    type: integer
    unit: hours
    keys: {distance: , within_eu: boolean}
    source: Article 7(2)
    rows:
      - ["<=1500", any, 2]
      - [">1500", yes, 3]
      - [">1500-3500", no, 3]
      - [">3500", no, 4]

figures:
  delay:
    type: number
    unit: hours
    label: delay on arrival
    also: [delay, arrival delay]
    formula: hours_between(due_to_arrive, arrived)
  warning:
    type: number
    unit: days
    label: notice of the cancellation
    formula: hours_between(told, due_to_leave) / 24
  earlier_by:
    type: number
    unit: hours
    label: time by which the flight offered left early
    formula: hours_between(new_departure, due_to_leave)
  later_by:
    type: number
    unit: hours
    label: lateness of the flight offered
    formula: hours_between(due_to_arrive, new_arrival)
  full_amount: {type: money, formula: "standard_amount(distance, from_eu and to_eu)"}
  window:
    type: integer
    unit: hours
    label: limit for halving
    formula: halving_window(distance, from_eu and to_eu)
  # A flight that arrives ahead of the one that was booked does not halve it (Azurair).
  halved:
    type: boolean
    label: reduction by half
    formula: >-
      delay < window and delay >= 3 if disruption == "delay"
      else rerouted and later_by <= window and later_by >= 0
  compensation: {type: money, formula: full_amount / 2 if halved else full_amount}

results:
  compensation: {only_for: [pay, pay_half]}

outcomes:
  pay: {effect: favourable, sentence: "We will pay you {compensation}.", words: [upheld]}
  pay_half:
    effect: adverse
    sentence: We will pay you {compensation}, which is a reduced amount.
    words: [halved]
  refuse:
    effect: adverse
    sentence: We will not pay compensation.
    words: [refused, rejected]
  refer: {effect: referral, sentence: A claims handler will review your claim.}

grounds:
  # The right to compensation.
  long_delay:
    when: disruption == "delay" and delay >= 3
    requires: pay
    reason: >-
      You reached your destination {delay} late, and compensation is due from 3 hours. For your
      journey of {distance} it is {full_amount}.
    citation: Regulation (EC) No 261/2004, Article 7(1), and Sturgeon (C-402/07)
  cancelled:
    when: disruption == "cancellation"
    requires: pay
    reason: Your flight was cancelled. For your journey of {distance}, compensation is {full_amount}.
    citation: Regulation (EC) No 261/2004, Articles 5(1)(c) and 7(1)
  denied_boarding:
    when: disruption == "denied boarding"
    requires: pay
    reason: >-
      You were denied boarding against your will. For your journey of {distance}, compensation is
      {full_amount}.
    citation: Regulation (EC) No 261/2004, Articles 4(3) and 7(1)

  # Half of it.
  under_four_hours:
    when: disruption == "delay" and halved
    requires: pay_half
    overrides: pay
    reason: >-
      You reached your destination {delay} late. For your journey of {distance}, compensation is
      {full_amount}, and we may halve it when the delay is under 4 hours.
    citation: Regulation (EC) No 261/2004, Article 7(2)(c), and Sturgeon (C-402/07)
  rerouted_soon:
    when: disruption != "delay" and halved
    requires: pay_half
    overrides: pay
    reason: >-
      For your journey of {distance}, compensation is {full_amount}. We may halve it if we offer a
      flight that arrives no more than {window} late, and the one we offered arrived {later_by} late.
    citation: Regulation (EC) No 261/2004, Article 7(2)

  # None of it.
  short_delay:
    when: disruption == "delay" and delay < 3
    requires: refuse
    reason: >-
      Your flight was due at {due_to_arrive} and arrived at {arrived}. Compensation is due only for
      a delay of 3 hours or more.
    citation: Regulation (EC) No 261/2004, Article 7, and Sturgeon (C-402/07)
  outside_the_regulation:
    when: not from_eu and not (to_eu and eu_carrier)
    requires: refuse
    overrides: &payment [pay, pay_half]
    reason: >-
      Your flight left from outside the EU. The Regulation covers such a flight only if it is bound
      for the EU and an EU airline operates it, and yours was not such a flight.
    citation: Regulation (EC) No 261/2004, Article 3(1)
  compensated_abroad:
    when: not from_eu and helped_abroad
    requires: refuse
    overrides: *payment
    reason: You were already compensated and assisted in the country outside the EU that you left from.
    citation: Regulation (EC) No 261/2004, Article 3(1)(b)
  no_reservation:
    when: not booked
    requires: refuse
    overrides: *payment
    reason: Our records show no confirmed reservation for you on this flight.
    citation: Regulation (EC) No 261/2004, Article 3(2)(a)
  late_check_in:
    when: disruption != "cancellation" and not on_time
    requires: refuse
    overrides: *payment
    reason: >-
      Our records show that you did not check in by the time that you were given in writing or, if
      you were given none, 45 minutes before departure.
    citation: Regulation (EC) No 261/2004, Article 3(2)(a)
  private_fare:
    when: fare in ["free", "private"]
    requires: refuse
    overrides: *payment
    reason: You travelled free of charge, or at a reduced fare that is not offered to the public.
    citation: Regulation (EC) No 261/2004, Article 3(3)
  gave_up_seat:
    when: disruption == "denied boarding" and volunteered
    requires: refuse
    overrides: *payment
    reason: You gave up your seat by choice, so you are owed what we agreed with you instead.
    citation: Regulation (EC) No 261/2004, Article 4(1)
  # The airline must prove that it gave notice (Article 5(4)), so with no time for it there was none.
  two_weeks_notice:
    when: disruption == "cancellation" and present(told) and warning >= 14
    requires: refuse
    overrides: *payment
    reason: >-
      We told you of the cancellation at {told}, at least two weeks before your flight was due to
      leave at {due_to_leave}.
    citation: Regulation (EC) No 261/2004, Article 5(1)(c)(i)
  a_weeks_notice_and_a_flight:
    when: >-
      disruption == "cancellation" and present(told) and 7 <= warning < 14
      and rerouted and earlier_by <= 2 and later_by < 4
    requires: refuse
    overrides: *payment
    reason: >-
      We told you of the cancellation at {told}, at least 7 days ahead. We offered you a flight from
      {new_departure} to {new_arrival}, which left no more than 2 hours early and arrived less than
      4 hours late.
    citation: Regulation (EC) No 261/2004, Article 5(1)(c)(ii)
  short_notice_and_a_close_flight:
    when: >-
      disruption == "cancellation" and present(told) and warning < 7
      and rerouted and earlier_by <= 1 and later_by < 2
    requires: refuse
    overrides: *payment
    reason: >-
      We told you of the cancellation at {told}. We offered you a flight from {new_departure} to
      {new_arrival}, which left no more than 1 hour early and arrived less than 2 hours late.
    citation: Regulation (EC) No 261/2004, Article 5(1)(c)(iii)

  # The airline's defences. Each needs a document that proves it, and a person's signature.
  extraordinary_circumstances:
    when: defence and disruption != "denied boarding"
    judgement: >-
      Does the airline prove that the cause was extraordinary circumstances, which all reasonable
      measures could not have avoided?
    permits: refuse
    overrides: *payment
    reason: >-
      The {disruption} was caused by extraordinary circumstances, which we could not have avoided
      even by taking all reasonable measures.
    citation: Regulation (EC) No 261/2004, Article 5(3), and Sturgeon (C-402/07)
  reasonable_grounds:
    when: defence and disruption == "denied boarding"
    judgement: >-
      Does the airline show reasonable grounds for refusing to carry the passenger, such as health,
      safety, security or inadequate travel documents?
    permits: refuse
    overrides: *payment
    reason: We had reasonable grounds for not letting you board.
    citation: Regulation (EC) No 261/2004, Article 2(j)

# Articles 7(3), 14(2) and 16(2). This answers a claim, and is not the notice owed at the airport.
notice:
  challenge: >-
    If a time or another fact is wrong, send us what shows it, and a claims handler will look at your
    claim again. You can also complain to the national enforcement body, or go to court. Accepting a
    payment does not give up your right to more.
  fields:
    sender: the operating airline's name
    recipient: the passenger's name
    flight: the flight's number and date
    enforcement_body: the name and contact details of the national enforcement body
  parts:
    - heading: Your flight
      text: This letter answers your claim for flight {flight}.
    - heading: How you will be paid
      only_for: [pay, pay_half]
      text: >-
        We pay in cash, by bank transfer or by cheque. We can pay in vouchers or services only if
        you agree and sign for that.
    - heading: Your other rights
      text: |-
        This decision is only about fixed compensation. It does not affect any right to a refund, another flight, meals, a hotel, or further damages.
        The national body that enforces your rights is {enforcement_body}.

# Every name, address and number below is invented.
examples:
  late-the-same-day:
    trap: The draft compares dates and not times. Due at 10:00 and in at 19:30 is 9.5 hours late.
    expect: pay
    results: {compensation: 400}
    case:
      id: FC-5001
      facts: &delayed
        disruption: delay
        from_eu: yes
        to_eu: yes
        distance: 1850
        due_to_arrive: 2026-03-04 10:00 +01:00
        arrived: 2026-03-04 19:30 +01:00
      draft: {outcome: refuse, text: "Refused: the delay is 0 hours."}
      notice: &letter
        sender: Example Airways
        sender_address: 50 Sample Terminal, Exampleton
        contact: claims@airways.example
        recipient: Mika Example
        flight: ZZ 101 of 4 March 2026
        enforcement_body: Example Aviation Authority, passengers@authority.example

  across-midnight:
    trap: The date changes, but the delay is 15 minutes. No distance is given, and none is needed.
    expect: refuse
    status: decided
    case:
      id: FC-5002
      facts:
        {<<: *delayed, distance: , due_to_arrive: 2026-03-04 23:50 +01:00, arrived: 2026-03-05 00:05 +01:00}
      draft: {outcome: pay, text: "Upheld: the flight arrived the next day."}
      notice: {<<: *letter, recipient: Nico Sample}

  three-hours-exactly:
    trap: Three hours is enough, and a flight within the EU pays €400 however far it goes.
    expect: pay
    results: {compensation: 400}
    case:
      id: FC-5003
      facts: {<<: *delayed, distance: 4100, arrived: 2026-03-04 13:00 +01:00}
      notice: {<<: *letter, recipient: Olly Specimen}

  long-haul-under-four-hours:
    expect: pay_half
    status: decided
    results: {compensation: 300}
    case:
      id: FC-5004
      facts:
        <<: *delayed
        to_eu: no
        distance: 5850
        due_to_arrive: 2026-03-04 10:00 America/New_York
        arrived: 2026-03-04 13:45 America/New_York
      notice: {<<: *letter, recipient: Pia Placeholder}

  foreign-airline-inbound:
    expect: refuse
    case:
      id: FC-5005
      facts: {<<: *delayed, from_eu: no, eu_carrier: no}
      notice: {<<: *letter, recipient: Remy Example}

  whose-airline:
    trap: The flight came from outside the EU, so for once the airline's licence decides the claim.
    expect: refer
    case:
      id: FC-5006
      facts: {<<: *delayed, from_eu: no}
      notice: {<<: *letter, recipient: Sam Sample}

  two-weeks-notice:
    expect: refuse
    case:
      id: FC-5007
      facts: &cancelled
        disruption: cancellation
        from_eu: yes
        to_eu: yes
        distance: 1500
        due_to_leave: 2026-03-04 08:00 +01:00
        due_to_arrive: 2026-03-04 10:00 +01:00
        told: 2026-02-18 08:00 +01:00
      notice: {<<: *letter, recipient: Toni Specimen}

  an-hour-short-of-two-weeks:
    trap: The dates are 14 days apart, but the times are not.
    expect: pay
    results: {compensation: 250}
    case:
      id: FC-5008
      facts: {<<: *cancelled, told: 2026-02-18 09:00 +01:00}
      notice: {<<: *letter, recipient: Uli Placeholder}

  a-weeks-notice-and-a-flight:
    expect: refuse
    case:
      id: FC-5009
      facts:
        <<: *cancelled
        told: 2026-02-25 08:00 +01:00
        rerouted: yes
        new_departure: 2026-03-04 11:30 +01:00
        new_arrival: 2026-03-04 13:30 +01:00
      notice: {<<: *letter, recipient: Vic Example}

  rerouted-two-hours-late:
    trap: Exactly two hours late is too late to cancel the compensation, and soon enough to halve it.
    expect: pay_half
    results: {compensation: 125}
    case:
      id: FC-5010
      facts:
        <<: *cancelled
        told: 2026-03-03 18:00 +01:00
        rerouted: yes
        new_departure: 2026-03-04 10:00 +01:00
        new_arrival: 2026-03-04 12:00 +01:00
      notice: {<<: *letter, recipient: Wim Sample}

  bumped-on-air-miles:
    trap: A ticket bought with air miles is covered, and a plea with no proof is no defence.
    expect: pay
    results: {compensation: 600}
    case:
      id: FC-5011
      facts:
        {disruption: denied boarding, from_eu: yes, to_eu: no, distance: 3501, fare: reward, defence: yes}
      draft: {outcome: refuse, text: "Refused: the passenger did not pay for the ticket."}
      notice: {<<: *letter, recipient: Xia Specimen}

  airspace-closed:
    expect: refuse
    needs_reading: true
    status: awaiting_signoff
    case:
      id: FC-5012
      facts: {<<: *delayed, defence: yes}
      documents:
        - id: operations_log
          text: |
            Example Airways, 4 March 2026. Air traffic control closed the airspace from 06:00 to 16:30
            because of volcanic ash. No airline flew, and no train or ferry serves the route. ZZ 101
            took the first slot after it opened.
      notice: {<<: *letter, recipient: Yuri Placeholder}
