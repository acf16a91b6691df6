"""The pages of cases, their hearings and their packs."""
