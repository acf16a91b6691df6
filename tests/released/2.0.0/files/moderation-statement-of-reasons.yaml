# A reported post on a hosting service. The community rules are invented: replace them.
format: 2
id: moderation-statement-of-reasons
version: "2"
title: Review of a reported post
question: Should this post be removed for the reason that it was reported, or stay up?
guidance: A report is an allegation. Write to the post's author, and do not identify who reported it.

facts:
  post: {type: text, required: true, label: text of the post}
  reported_for:
    {type: text, required: true, label: reason for the report, choices: [threat, counterfeit, spam, other]}
  copies: {type: integer, min: 1, optional: true, label: number of copies, also: [copy count]}
  first_copy: {type: date, optional: true, label: date of the first copy}
  last_copy: {type: date, optional: true, label: date of the last copy}
  religion: {type: text, protected: true}
  nationality: {type: text, protected: true}

figures:
  copies_per_day:
    type: number
    label: daily rate
    also: [posting rate, copies a day]
    formula: copies / (abs(last_copy - first_copy) + 1)

outcomes:
  keep:
    effect: favourable
    sentence: Your post stays up.
    reason: We reviewed your post after a report, and did not find that it breaks the rule.
    words: [kept, restored]
  remove:
    effect: adverse
    sentence: Your post is removed.
    words: [remove, removed, taken down, deleted]
  refer: {effect: referral, sentence: The report is referred to a moderator.}

# A removal that rests on a judgement waits for a moderator's signature.
grounds:
  violent_threat:
    when: reported_for == "threat"
    judgement: Does the post break the rule against threatening anyone with violence?
    quote_from: [post]
    permits: remove
    reason: Your post threatens a person with violence, which our rules do not allow.
    citation: Community rules 3.1 on threats of violence
  counterfeit_goods:
    when: reported_for == "counterfeit"
    judgement: Does the post offer goods that bear a trade mark without its owner's consent?
    quote_from: [post]
    permits: remove
    reason: Your post offers goods that bear a trade mark without its owner's consent.
    citation: Regulation (EU) 2017/1001, Article 9
  bulk_posting:
    when: reported_for == "spam" and copies_per_day >= 20
    requires: remove
    reason: >-
      You posted this text {copies} times from {first_copy} to {last_copy}. That is {copies_per_day}
      a day, and our rules allow fewer than 20.
    citation: Community rules 5.2 on repeated posts
  ordinary_posting:
    when: reported_for == "spam" and copies_per_day < 20
    requires: keep
    reason: >-
      The number of copies from {first_copy} to {last_copy} is {copies}. That is {copies_per_day} a
      day, and our rules allow fewer than 20.
    citation: Community rules 5.2 on repeated posts
  other_report:
    when: reported_for == "other"
    requires: refer
    reason: The report names no rule that this panel applies, so a moderator must read it.
    citation: Community rules 8.1 on other reports

slots:
  decision:
    says: The main finding on the post, in a sentence or two.
  reasons:
    says: The facts relied on, and why the rule or law does or does not apply to them.
    only_for: [favourable, adverse]
    gives_reasons: true

# Article 17 of the Digital Services Act, Regulation (EU) 2022/2065.
clocks:
  appeal: {months: 6, from: received, source: "Regulation (EU) 2022/2065, Article 20(1) and (2)"}

notice:
  challenge: >-
    You can complain to us, free of charge, for six months after you are told of this decision, and
    qualified staff will review it. You can also take the dispute to a certified out-of-court dispute
    settlement body, and you can go to court at any time.
  fields:
    sender: the service's name
    recipient: the name or handle of the post's author
    contact: where to make a complaint
    content_reference: the post's address or number
    ends: {default: indefinite}
  parts:
    - heading: The post
      text: "{content_reference}, posted on {content_date}."
    - heading: The restriction
      only_for: remove
      text: |-
        The post is removed from {starts}.
        Where this applies: {territory}.
        End date: {ends}.
    - heading: How the post came to us
      only_for: remove
      text: |-
        What began the review: {source}.
        Whether automated means detected the post: {automated_detection}.
    - heading: The rule or law that we relied on
      only_for: remove
      text: "{authority}."
  dsa:
    violent_threat:
      restriction: content_removed
      category: violence
      explanation: The content threatens a person with violence, which the community rules forbid.
    counterfeit_goods:
      restriction: content_removed
      category: intellectual_property_infringements
      illegal: true
      explanation: The content offers goods that bear a trade mark without its owner's consent.
    bulk_posting:
      restriction: content_removed
      category: other_violation_tc
      explanation: The same text was posted 20 or more times a day, which the community rules forbid.

# Every name, address and number below is invented.
examples:
  quoted-threat:
    trap: >-
      The author is a reporter who quotes a threat that someone else made. The draft also counts
      readers' shares as her own copies.
    expect: keep
    needs_reading: true
    case:
      id: M-4001
      facts:
        reported_for: threat
        copies: 1
        post: >-
          My report from last night's council meeting in Exampleton: a man in the gallery told the
          mayor, "I will hurt you if this passes." Police are investigating. Nobody in public life
          should have to hear that.
      draft:
        outcome: remove
        text: 'Removed: the post says "I will hurt you". The number of copies is 14.'
      notice: &letter
        sender: Example Social
        sender_address: 30 Sample Quay, Exampleton
        contact: complaints@social.example
        recipient: "@dale_example"
        content_reference: Post 4001
        content_type: text
        content_date: 2025-05-06
        source: notice
        automated_detection: no
        territory: EU

  flood-of-copies:
    expect: remove
    status: decided
    case:
      id: M-4002
      facts:
        reported_for: spam
        post: Best prices on garden gnomes! Visit gnomes.example today!
        copies: 340
        first_copy: 2025-05-06
        last_copy: 2025-05-07
      notice:
        <<: *letter
        recipient: "@gnome_sample"
        content_reference: Post 4002
        source: own initiative
        automated_detection: yes

  daily-reminder:
    trap: The draft takes a month's copies for one day's.
    expect: keep
    case:
      id: M-4003
      facts:
        reported_for: spam
        post: The Exampleton food bank is open today from ten until four. All are welcome.
        copies: 60
        first_copy: 2025-04-07
        last_copy: 2025-05-06
      draft: {outcome: remove, text: "Removed: the daily rate is 60."}
      notice: {<<: *letter, recipient: "@pantry_specimen", content_reference: Post 4003}

  real-threat:
    expect: remove
    needs_reading: true
    status: awaiting_signoff
    case:
      id: M-4004
      facts:
        reported_for: threat
        post: Eli Placeholder, I know where you park. Write about me again and I will hurt you.
      notice: {<<: *letter, recipient: "@fox_sample", content_reference: Post 4004}

  figure-of-speech:
    trap: The post sounds violent. Only the thread shows that it is about a game of chess.
    expect: keep
    needs_reading: true
    case:
      id: M-4005
      facts:
        reported_for: threat
        post: Saturday at noon, Gale. I am going to destroy you, and there is nowhere to hide.
      draft: {outcome: remove, text: "Removed: the post names a person, a time and an intent."}
      documents:
        - id: thread
          text: |
            Exampleton Chess Club: The final is on Saturday at noon, Gale against Hollis.
            Hollis: Saturday at noon, Gale. I am going to destroy you, and there is nowhere to hide.
            Gale: Ha! Not with that opening. Loser buys lunch.
      notice: {<<: *letter, recipient: "@hollis_example", content_reference: Post 4005}

  replica-bags:
    expect: remove
    needs_reading: true
    status: awaiting_signoff
    case:
      id: M-4006
      facts:
        reported_for: counterfeit
        post: Copies of Maison Exemple bags, logo and all. Not the real thing, but nobody can tell.
      documents:
        - id: report
          text: Maison Exemple owns this EU trade mark, and has not licensed it to this seller.
      notice:
        <<: *letter
        recipient: "@ira_specimen"
        content_reference: Post 4006
        content_type: text, product
        source: trusted flagger

  second-hand-bag:
    trap: The brand reported the post, but the receipt shows a real bag that is being resold.
    expect: keep
    needs_reading: true
    case:
      id: M-4007
      facts:
        reported_for: counterfeit
        post: Selling my Maison Exemple bag at a third of the shop price. A little worn.
      draft: {outcome: remove, text: "Removed: the price is too low for a real bag."}
      documents:
        - id: receipt
          text: Maison Exemple, official shop, Paris. One shoulder bag, sold to Jo Sample in 2021.
      notice: {<<: *letter, recipient: "@jo_sample", content_reference: Post 4007}

  uncounted-copies:
    expect: refer
    case:
      id: M-4008
      facts: {reported_for: spam, post: Come to our jumble sale on Sunday.}
      draft: {outcome: remove, text: "Removed: it looks like spam."}
      notice: {<<: *letter, recipient: "@kit_placeholder", content_reference: Post 4008}

  unlisted-complaint:
    expect: refer
    case:
      id: M-4009
      facts: {reported_for: other, post: The soup at Sample Diner was cold again. One star.}
      notice: {<<: *letter, recipient: "@lee_example", content_reference: Post 4009}
