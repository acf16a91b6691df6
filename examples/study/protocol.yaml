{
 "format": 1,
 "kind": "decision",
 "title": "Expense claims on real receipts",
 "hypothesis": "The panel makes fewer wrong final decisions than one model alone.",
 "tasks": [
  "claims.json"
 ],
 "seeds": [
  0
 ],
 "procedure": "auto",
 "sampling": {
  "temperature": 0,
  "max_output_tokens": 800
 },
 "arms": [
  "single",
  "single_clerk",
  "panel"
 ],
 "primary": {
  "contrast": "panel-single",
  "metric": "wrong_final",
  "direction": "lower"
 },
 "contrasts": [
  "panel-single_clerk",
  "single_clerk-single"
 ],
 "metrics": [
  "wrong_final",
  "to_person",
  "right"
 ],
 "models": "local/smollm2-1.7b-q4_0"
}