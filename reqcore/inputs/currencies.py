"""Currencies as people type them."""

import re

from reqcore.model.errors import InvalidInputError
from reqcore.text import quoted

_ISO_4217 = """
AED AFN ALL AMD AOA ARS AUD AWG AZN BAM BBD BDT BGN BHD BIF BMD BND BOB BRL BSD BTN BWP BYN BZD CAD
CDF CHF CLP CNY COP CRC CUP CVE CZK DJF DKK DOP DZD EGP ERN ETB EUR FJD FKP GBP GEL GHS GIP GMD GNF
GTQ GYD HKD HNL HTG HUF IDR ILS INR IQD IRR ISK JMD JOD JPY KES KGS KHR KMF KPW KRW KWD KYD KZT LAK
LBP LKR LRD LSL LYD MAD MDL MGA MKD MMK MNT MOP MRU MUR MVR MWK MXN MYR MZN NAD NGN NIO NOK NPR NZD
OMR PAB PEN PGK PHP PKR PLN PYG QAR RON RSD RUB RWF SAR SBD SCR SDG SEK SGD SHP SLE SOS SRD SSP STN
SYP SZL THB TJS TMT TND TOP TRY TTD TWD TZS UAH UGX USD UYU UZS VES VND VUV WST XAF XCD XCG XOF XPF
YER ZAR ZMW ZWG
"""
_CODES = {code.lower(): code for code in _ISO_4217.split()} | {
    **dict.fromkeys(("€", "euro", "euros"), "EUR"),
    **dict.fromkeys(("£", "sterling", "pounds"), "GBP"),
    **dict.fromkeys(("c$", "ca$"), "CAD"),
    **dict.fromkeys(("a$", "au$"), "AUD"),
    "us$": "USD",
    **dict.fromkeys(("₹", "rs", "rs.", "rupees"), "INR"),
    "ksh": "KES",
}
DOLLAR = "$"  # too many currencies use it for it to name one


def parse_currency(text: str) -> str:
    if (code := _CODES.get(text.strip().lower())) is None:
        raise InvalidInputError(
            f"{quoted(text)} is not a currency: use a code, such as USD or EUR."
        )
    return code


def split_currency(text: str) -> tuple[str, str | None]:
    """Takes the currency out of lower-case text such as "scheduler €110" or "85 eur"."""
    for word in re.finditer(r"\b[a-z]{0,2}\$|[$€£₹]|(?<![a-z])(?:rs\.|[a-z]+)", text):
        before, after = text[: word.start()], text[word.end() :]
        beside_a_figure = after.lstrip()[:1].isdigit() or any(map(str.isdigit, before))
        if beside_a_figure and (word[0] in _CODES or word[0] == DOLLAR):
            return " ".join(f"{before} {after}".split()), _CODES.get(word[0], DOLLAR)
    return text, None
