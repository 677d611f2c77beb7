"""Story Requests: changes that wait for staff. Every rule set has the queue; its ledger says what a change does."""
