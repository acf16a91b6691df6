# Written by a model. Each can be argued from reasoning and common knowledge, with no experiment.
bus-bunching: Why do buses on a frequent route bunch together, and which remedies cost riders least?
street-trees: Under what conditions do street trees cool a city block at night as well as by day?
river-dams: How should a town weigh removing an old mill dam against adding a fish ladder to it?
cover-crops: When do winter cover crops leave less soil water for the crop that follows them?
bird-counts: How can trends in bird numbers be inferred from volunteers' lists, when effort varies?
heat-pumps: What limits an air-source heat pump in an old house with small radiators?
battery-ageing: How should a home battery's charging trade its ageing against the price of power?
bridge-sensors: Can vibration sensors tell damage to a bridge from the effects of its temperature?
screening-survival: Why can a cancer screening programme lengthen survival times and save no lives?
missed-appointments: How could a clinic test whether overbooking is fair to patients who often miss visits?
wastewater: What can the viral load of a town's sewage show about infections, and what can it not?
school-league-tables: Why do small schools crowd both ends of league tables, and how should ranks be reported?
spaced-practice: How should spaced practice be scheduled for a class whose exam date is fixed?
deposit-schemes: How can the effect of a bottle deposit on litter be separated from other trends?
rent-indexes: Why do rent indexes built on new listings disagree with those built on all tenancies?
organ-queues: What does a waiting list for organs lose and gain by letting patients decline offers?
flaky-tests: When does rerunning failed tests hide real faults in software, and how could a team tell?
clock-drift: How can events on several computers be ordered when their clocks disagree?
parish-registers: How far can parish burial registers be trusted for estimating infant deaths before 1800?
loanwords: How can borrowed words be told from inherited ones in languages with no written past?
