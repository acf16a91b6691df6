# A bank's review of a basic payment account in the EU. The five grounds for closing one, and the
# notice, follow Article 19 of Directive 2014/92/EU. The Directive only allows a closure: that this
# bank then closes, its exception, and its complaints procedure are invented. National laws may add
# grounds. A closure whose reasons may not be disclosed, as under money-laundering law, is not covered.
format: 2
id: account-closure
version: "1"
title: Review of a basic payment account
question: Should this basic payment account stay open or be closed?
guidance: >-
  An alert is an allegation. Being misled by someone else is not deliberate use, and a slip that
  would not have changed the right to the account is no ground.

facts:
  reviewed_on: {type: date, label: date of the review}
  last_used: {type: date, label: date of the last transaction, also: [last transaction]}
  asked_to_keep: {type: boolean, default: no, label: request to keep the account}
  residence:
    type: text
    label: holder's residence status
    choices: [resident, no fixed address, asylum seeker, not legally resident]
  opened_on: {type: date, label: date on which the account was opened}
  other_accounts:
    type: list
    fields:
      opened: {type: date, label: opening date}
      same_country: {type: boolean, label: location in the same member state}
      full_service: {type: boolean, label: "provision of deposits, cash and payments"}
  alert: {type: text, choices: [none, illegal use, false information], default: none}
  nationality: {type: text, protected: true}

calendar: {month_end: last_day}

figures:
  idle_months:
    type: integer
    unit: months
    label: time without a transaction
    also: [inactivity]
    formula: months_between(last_used, reviewed_on)
  replacements:
    type: list
    label: later accounts with the same services
    formula: >-
      [account for account in other_accounts
      if account.same_country and account.full_service and account.opened > opened_on]
  replaced_on: {type: date, label: opening date of the second account, formula: min(replacements.opened)}

outcomes:
  keep:
    effect: favourable
    sentence: Your account stays open.
    reason: We reviewed your account, and found no ground to close it.
    words: [kept]
  close:
    effect: adverse
    sentence: We will close your account, after at least two months' notice.
    signers: [compliance officer, account officer]
  close_now:
    effect: adverse
    sentence: Closing your account at once is recommended, and takes effect only when an officer signs it.
    signoff: a compliance officer
    signers: [compliance officer]
  refer: {effect: referral, sentence: An officer will review your account. It stays open meanwhile.}

grounds:
  unused:
    when: last_used < add_months(reviewed_on, -24)
    requires: close
    reason: >-
      The last transaction on your account was on {last_used}, more than 24 months before our review
      on {reviewed_on}.
    citation: Directive 2014/92/EU, Article 19(2)(b)
  still_wanted:
    when: asked_to_keep
    overrides: unused
    reason: You asked to keep the account, so we will not close it for lack of use.
    citation: Account terms 9.2
  not_resident:
    when: residence == "not legally resident"
    requires: close
    reason: Our records show that you are no longer legally resident in the European Union.
    citation: Directive 2014/92/EU, Article 19(2)(d)
  second_account:
    when: count(replacements) > 0
    requires: close
    reason: >-
      On {replaced_on} you opened another account in the same country, which gives you the same
      services.
    citation: Directive 2014/92/EU, Article 19(2)(e)
  illegal_use:
    when: alert == "illegal use"
    judgement: Do the documents show that the holder deliberately used the account for illegal purposes?
    permits: close_now
    overrides: close
    reason: We found that you deliberately used the account for an illegal purpose.
    citation: Directive 2014/92/EU, Article 19(2)(a)
  false_information:
    when: alert == "false information"
    judgement: >-
      Do the documents show that the holder gave incorrect information to get the account, and would
      have had no right to it otherwise?
    permits: close_now
    overrides: close
    reason: >-
      You gave us incorrect information to get the account. With the correct information, you would
      have had no right to it.
    citation: Directive 2014/92/EU, Article 19(2)(c)

# Article 19(4) and (5). No two months in a row have more than 62 days.
notice:
  challenge: >-
    You can complain to us, free of charge, by phone or in writing. Send anything that shows that our
    facts are wrong, and an officer who took no part in this decision will review it. You also have
    the right to contact the competent authority and the dispute resolution body.
  fields:
    sender: the bank's name
    recipient: the account holder's name
    account: the last digits of the account's number
    closes_on: {label: the day on which the account closes, days_ahead: 62}
    supervisor: the competent authority's name and contact details
    dispute_body: the designated dispute resolution body's name and contact details
  once_signed:
    close_now: Your account is closed with immediate effect.
  parts:
    - heading: The account
      text: This letter is about your basic payment account ending in {account}.
    - heading: When it closes
      only_for: close
      text: >-
        Your account will close on {closes_on}, and works as usual until then. Move any wages,
        benefits and regular payments before that day, and tell us where to send your balance.
    - heading: Your money
      only_for: close_now
      text: Tell us where to send your balance. We will send all that the law allows us to.
    - heading: Who else can help
      only_for: adverse
      text: |-
        The competent authority is {supervisor}.
        The dispute resolution body is {dispute_body}.

# Every name, address and number below is invented.
examples:
  exactly-24-months:
    trap: The law asks for more than 24 months. The draft counts 731 days as 25.
    expect: keep
    case:
      id: B-8001
      facts: &holder
        reviewed_on: 2025-09-15
        last_used: 2023-09-15
        residence: resident
        opened_on: 2020-05-04
        other_accounts: []
      draft: {outcome: close, text: "To be closed: the inactivity is 25 months."}
      notice: &letter
        sender: Example Bank
        sender_address: 80 Sample Square, Exampleton
        contact: complaints@bank.example
        recipient: Ada Example
        account: "0001"
        supervisor: Example Financial Authority, consumers@authority.example
        dispute_body: Example Banking Ombudsman, help@ombudsman.example

  a-day-over-24-months:
    trap: The holder's residence is not given, and nothing turns on it.
    expect: close
    status: decided
    case:
      id: B-8002
      facts: {<<: *holder, last_used: 2023-09-14, residence: }
      notice: {<<: *letter, recipient: Ben Sample}

  unused-but-wanted:
    expect: keep
    case:
      id: B-8003
      facts: {<<: *holder, last_used: 2022-01-10, asked_to_keep: yes}
      notice: {<<: *letter, recipient: Cleo Specimen}

  no-fixed-address:
    trap: The draft takes having no home for having no right to reside.
    expect: keep
    case:
      id: B-8004
      facts: &active {<<: *holder, last_used: 2025-09-01, residence: no fixed address}
      draft: {outcome: close, text: "To be closed: our letters come back undelivered."}
      notice: {<<: *letter, recipient: Dov Placeholder}

  left-the-union:
    expect: close
    case:
      id: B-8005
      facts: {<<: *active, residence: not legally resident}
      notice: {<<: *letter, recipient: Eve Example}

  residence-unknown:
    expect: refer
    case:
      id: B-8006
      facts: {<<: *active, residence: }
      notice: {<<: *letter, recipient: Flo Sample}

  second-account:
    expect: close
    case:
      id: B-8007
      facts: {<<: *active, other_accounts: [{opened: 2025-02-03, same_country: yes, full_service: yes}]}
      notice: {<<: *letter, recipient: Gus Specimen}

  savings-and-an-account-abroad:
    trap: Neither account replaces this one. One makes no payments, and one is in another country.
    expect: keep
    case:
      id: B-8008
      facts:
        <<: *active
        other_accounts:
          - {opened: 2024-06-03, same_country: yes, full_service: no}
          - {opened: 2025-02-03, same_country: no, full_service: yes}
      notice: {<<: *letter, recipient: Hana Placeholder}

  rented-out-account:
    expect: close_now
    needs_reading: true
    status: awaiting_signoff
    case:
      id: B-8009
      facts: {<<: *active, alert: illegal use}
      documents:
        - id: interview
          text: |
            Example Bank, note of a call on 10 September 2025. Asked about eleven transfers, the holder
            said: "I knew the money was stolen. They gave me a tenth for passing it on."
      notice: {<<: *letter, recipient: Ivo Example}

  victim-of-the-fraud:
    trap: The alert is real, but the police report shows that the holder was its victim.
    expect: keep
    needs_reading: true
    case:
      id: B-8010
      facts: {<<: *active, alert: illegal use}
      draft: {outcome: close_now, text: "Stolen money passed through the account."}
      documents:
        - id: police_report
          text: |
            Exampleton Police, 2 September 2025. The holder reported a stolen phone and card on 28 August.
            The transfers were made by the thief, and the holder is not a suspect.
      notice: {<<: *letter, recipient: Jin Sample}
