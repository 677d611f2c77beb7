"""The registry: the one place that names the rule sets."""

from engine.game import Rules
from engine.rulesets.houses import HOUSES
from engine.rulesets.warden import WARDEN

RULE_SETS: dict[str, Rules] = {rules.name: rules for rules in (WARDEN, HOUSES)}
