"""Show a workbook's number as Excel does, if its format is a simple one."""

import re
from datetime import datetime, timedelta
from decimal import ROUND_HALF_UP, Decimal, localcontext
from functools import lru_cache
from itertools import pairwise

EPOCH_1900, EPOCH_1904 = datetime(1899, 12, 30), datetime(1904, 1, 1)

UNKNOWN = "[unknown]"
_LOCAL_DATE = "[local date]"  # Asian dates and times, which differ with Excel's language
# A file gives only the number of these formats: ECMA-376 part 1, section 18.8.30.
BUILT_IN = {
    0: "General",
    1: "0",
    2: "0.00",
    3: "#,##0",
    4: "#,##0.00",
    9: "0%",
    10: "0.00%",
    14: "yyyy-mm-dd",  # In 14 and 22 Excel uses the computer's own order, which no file records.
    15: "d-mmm-yy",
    16: "d-mmm",
    17: "mmm-yy",
    18: "h:mm AM/PM",
    19: "h:mm:ss AM/PM",
    20: "h:mm",
    21: "h:mm:ss",
    22: "yyyy-mm-dd h:mm",
    45: "mm:ss",
    46: "[h]:mm:ss",
    47: "mm:ss.0",
    49: "@",
    **dict.fromkeys([*range(27, 37), *range(50, 59), *range(71, 82)], _LOCAL_DATE),
}

# Quoted text, an escaped character, padding, a [setting], a code, or any other character
_TOKEN = re.compile(r'(?is)"[^"]*"|[\\_].|\[[^\[\]]*\]|am/pm|y+|m+|d+|h+|s+|(?<=s)\.0|.')
# Padding, a color, or a language that is English or the computer's own
_CHANGES_NO_TEXT = re.compile(
    r"(?i)_.|\[(black|blue|cyan|green|magenta|red|white|yellow|color ?\d+)\]"
    r"|\[\$-(\w{0,2}09|en-\w+|f[48]00|x-sys\w+)\]"
)
_LANGUAGE = re.compile(r"\[\$-\w{1,4}\]")
_PLAIN_NUMBER = re.compile(r"(?P<commas>#,##)?0(\.(?P<decimals>0+))?(?P<percent>%?)")
_DATE_CODE = re.compile(r"(?i)y+|m+|d+|h+|s+|\[h\]")
_NAMES = {"mmmm": "%B", "mmm": "%b", "dddd": "%A", "ddd": "%a", "am/pm": "%p"}
_LAST_DAY = 2_000_000  # Past the year 7000, a number was not meant as a date.


def show(number: float, code: str, epoch: datetime) -> tuple[str, bool]:
    """Its text, and whether that is what Excel shows. If not, it is plain or an ISO date."""
    plain = f"{number:.15g}"
    tokens = _tokens(code, number > 0)
    section = "".join(tokens)
    if section.lower() in ("general", "@") or not code:
        return plain, True
    if pattern := _PLAIN_NUMBER.fullmatch(section):
        return _rounded(Decimal(plain), pattern), True
    is_date = code == _LOCAL_DATE or any(_DATE_CODE.fullmatch(token) for token in tokens)
    if not is_date or not 0 <= number < _LAST_DAY:
        return plain, False
    has_day = any(token.lower().startswith(("y", "d", "mmm")) for token in tokens)
    if has_day and epoch == EPOCH_1900 and number < 61:  # Excel counts a 29 February 1900.
        return plain, False
    seconds = round(number * 86_400, 1 if ".0" in tokens else 0)
    moment = epoch + timedelta(seconds=seconds)
    if text := _date(moment, int(seconds // 3600), tokens):
        return text, True
    if number < 1:
        return f"{moment:%H:%M:%S}", False
    return f"{moment:%Y-%m-%d %H:%M:%S}".removesuffix(" 00:00:00"), False


def days_since(epoch: datetime, iso: str) -> float | None:
    """The number for a date or a time that a Strict file has written out."""
    found = re.fullmatch(r"(\d{4}-\d\d-\d\d)?T?(?:(\d\d):(\d\d):(\d\d(?:\.\d+)?))?Z?", iso)
    if not found:
        return None
    day, hours, minutes, seconds = found.groups("0")
    days = 0 if day == "0" else (datetime.fromisoformat(day) - epoch).days
    return days + (int(hours) * 3600 + int(minutes) * 60 + float(seconds)) / 86_400


@lru_cache
def _tokens(code: str, is_positive: bool) -> list[str]:
    """The pieces of a format. A minute's m becomes n, to tell it from a month's."""
    tokens = [token for token in _TOKEN.findall(code) if not _CHANGES_NO_TEXT.fullmatch(token)]
    if is_positive and ";" in tokens:  # The later sections are for other numbers, and for text.
        tokens = tokens[: tokens.index(";")]
    if tokens[-2:] == [";", "@"]:
        tokens = tokens[:-2]
    places = [place for place, token in enumerate(tokens) if _DATE_CODE.fullmatch(token)]
    for first, second in pairwise(places):
        if "h" in tokens[first].lower() and tokens[second].lower() in ("m", "mm"):
            tokens[second] = "n" * len(tokens[second])
        if tokens[first].lower() in ("m", "mm") and "s" in tokens[second].lower():
            tokens[first] = "n" * len(tokens[first])
    return tokens


def _rounded(number: Decimal, pattern: re.Match[str]) -> str:
    commas = "," if pattern["commas"] else ""
    decimals = len(pattern["decimals"] or "")
    with localcontext() as context:
        context.rounding = ROUND_HALF_UP  # Python would show 12.5% as 12%, and Excel as 13%.
        return format(number, f"{commas}.{decimals}{pattern['percent'] or 'f'}")


def _date(moment: datetime, all_hours: int, tokens: list[str]) -> str:
    """The date or time, or "" if we do not know one of the tokens."""
    codes = [token.lower() for token in tokens]
    hour = moment.hour
    if "am/pm" in codes:
        hour = hour % 12 or 12
    numbers = {
        "m": moment.month,
        "d": moment.day,
        "h": hour,
        "n": moment.minute,
        "s": moment.second,
    }
    text = ""
    for token, code in zip(tokens, codes, strict=True):
        if code[0] in numbers and len(code) <= 2:
            text += str(numbers[code[0]]).zfill(len(code))
        elif code in ("yy", "yyyy"):
            text += str(moment.year)[-len(code) :]
        elif code in _NAMES:
            text += moment.strftime(_NAMES[code])
        elif code == "[h]":
            text += str(all_hours)
        elif code == ".0":
            text += f".{moment.microsecond // 100_000}"
        elif token.startswith('"'):
            text += token.strip('"')
        elif token.startswith("\\") or token in " -/:,.()'":
            text += token[-1]
        elif not _LANGUAGE.fullmatch(token) or any(each in _NAMES for each in codes):
            return ""  # Another language matters only to the names of months and days.
    return " ".join(text.split())
