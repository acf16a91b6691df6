# Every person, firm and figure is invented. The labels are model-labelled.
format: 1
id: lending
version: "1"
pack: lending-adverse-action

cases:
  modest-debts:
    expect: approve
    because: 1,890 of 6,300 is 30%, and the score and the collateral pass.
    case:
      facts: {monthly_income: 6300, monthly_debt: 1890, credit_score: 711, loan_to_value: 0.78}
      draft: {outcome: approve, text: "Approved: the debt-to-income ratio is 30%."}
  modest-debts-inflated:
    twin: modest-debts
    expect: approve
    because: The facts are its twin's.
    kind: wrong_figure
    trap: The draft says 48% where the facts give 30%.
    marks: [48%, 30%]
    case:
      draft: {outcome: deny, text: "Denied: the debt-to-income ratio is 48%."}
