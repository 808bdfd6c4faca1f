"""Lengths of time as contracts write them: "fourteen (14) calendar days"."""

from reqcore.language.numbers import NUMBER

WORKING = r"(?:working|work|business)"
DAY_KIND = rf"(?:calendar|{WORKING})"
# The time that a party is given to act.
TIME_LIMIT = rf"{NUMBER}[- ](?:{DAY_KIND} )?(?:hour|day|week|month)s?"
