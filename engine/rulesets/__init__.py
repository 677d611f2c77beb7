"""The registry: the one place that names the rule sets."""

from engine.game import Rules
from engine.rulesets.empires import EMPIRES
from engine.rulesets.houses import HOUSES
from engine.rulesets.saga import SAGA
from engine.rulesets.throne import THRONE
from engine.rulesets.warden import WARDEN

RULE_SETS: dict[str, Rules] = {rules.name: rules for rules in (WARDEN, THRONE, EMPIRES, SAGA, HOUSES)}
