# tribunal decide examples/loan.yaml
# Every name and number here is invented. Raise monthly_debt to 3300 and the verdict changes.
pack: lending-adverse-action
id: A-1001
facts:
  monthly_income: 7200
  monthly_debt: 2050
  credit_score: 690
  loan_to_value: 0.82

# The decision under review. Optional.
draft: {outcome: deny, text: "Denied: the debt-to-income ratio is 52%."}

# Text, Markdown or PDF. Optional.
documents:
  - {id: paystub, file: paystub.txt}

# For `tribunal export RUN --format notice`. Optional, and never shown to the seats.
notice:
  sender: Example Savings Bank
  sender_address: 1 Sample Street, Exampleton, ZZ 00001
  contact: 800-555-0100
  recipient: Avery Example
  regulator: Example Federal Supervisor, 2 Sample Plaza, Exampleton, ZZ 00002
  bureau: Example Credit Bureau, PO Box 3, Exampleton, ZZ 00003
  bureau_phone: 800-555-0101
  score_source: Example Credit Bureau
  score_date: March 3, 2025
  score_range: 300 to 850
  score_factors: high balances on revolving accounts; short credit history
