"""Tells from the name of a column what it is likely to hold: the label, IDs, text or remarks.

The patterns are matched against the name's words, in lower case and with single spaces between them. So
"ClassLabel", "class-label" and "Class label (0/1)" are all "class label".
"""

import re
import unicodedata

_LONGEST_NAME = 200  # Only this many characters of a name are examined.
# A word is a run of capitals, a word that may begin with a capital, or a run of digits.
_WORD = re.compile(r"[A-Z]{2,}(?![a-z])|[^\W\d_][^\W\d_A-Z]*|\d+")
_IN_BRACKETS = re.compile(r"\(.*?\)|\[.*?\]")

_LABEL_WORD = "label|target|outcome|diagnosis|survived"
_CLASS_WORD = "class|species|klasse|classe|clase"
_ENDING = "(e?s| ?name| ?id)?"
_CERTAIN_LABEL = re.compile(
    rf"({_LABEL_WORD}){_ENDING}|(?!pred).+label{_ENDING}|(true|actual|target) ?({_LABEL_WORD}|{_CLASS_WORD})"
)
_USUAL_LABEL = re.compile(rf"({_CLASS_WORD}){_ENDING}")
_POSSIBLE_LABEL = re.compile(rf"(.+ )?({_LABEL_WORD}|{_CLASS_WORD}|category){_ENDING}")
_QUANTITY = re.compile(r"(.+ )?(price|cost|charges|rent|salary|sales|medv)( .+)?")
_TEXT = re.compile(r"(word|text|string|sequence|message|sentence|document|name)s?")
_MESSAGE = re.compile(r"(text|message|sentence|document|review|tweet|email|body|content|headline)s?|sms")
_REMARKS = re.compile(r"(remark|note|comment|description)s?|bemerkung(en)?|kommentar")
_COORDINATE = re.compile(r"[xyz]( \d+)?")

_NUMBERED_THING = (
    "row|sample|case|record|serial|subject|patient|student|user|customer|client|person|member|employee"
    "|passenger|participant|order|ticket|account|roll"
)
_IDENTIFIER = re.compile(
    rf"(.+ )?id( number| no| code)?|row ?names?|({_NUMBERED_THING}) ?(id|number|num|no|nr)"
)
_SAVED_INDEX = re.compile(r"Unnamed: [\d.]+|level_\d|\.{3}\d|#")  # as pandas and R name it
_POSSIBLE_IDENTIFIER = re.compile(rf"index|idx|obs|no|nr|number|key|(.+ )?code|.*nummer|{_NUMBERED_THING}")


def simplify_name(name: str) -> str:
    """Return what is left of a name without its letter case, spaces and punctuation."""
    return re.sub(r"[\s_.()\[\]]", "", unicodedata.normalize("NFKC", name).casefold())


def _matches(pattern: re.Pattern[str], name: str) -> bool:
    words = _WORD.findall(_IN_BRACKETS.sub("", name[:_LONGEST_NAME]))
    return bool(pattern.fullmatch(" ".join(words).lower()))


def is_certain_label_name(name: str) -> bool:
    """Tell whether the name means the column to predict, as "label" and "target" do."""
    return _matches(_CERTAIN_LABEL, name)


def is_usual_label_name(name: str) -> bool:
    """Tell whether the name mostly means the column to predict, as "class" and "species" do."""
    return is_certain_label_name(name) or _matches(_USUAL_LABEL, name)


def is_possible_label_name(name: str) -> bool:
    """Tell whether the name suggests classes. Those of "age_class" or "last_outcome" may be a feature."""
    return is_usual_label_name(name) or _matches(_POSSIBLE_LABEL, name)


def is_quantity_name(name: str) -> bool:
    """Tell whether the name is one that regression usually predicts, such as "price"."""
    return _matches(_QUANTITY, name)


def is_text_name(name: str) -> bool:
    """Tell whether the name suggests the input of a string kernel, as "word" and "message" do."""
    return _matches(_TEXT, name)


def is_message_name(name: str) -> bool:
    """Tell whether the name suggests that the table is about this column's texts, as "review" does."""
    return _matches(_MESSAGE, name)


def is_remarks_name(name: str) -> bool:
    """Tell whether the name suggests remarks on the rows, as "comment" and "notes" do."""
    return _matches(_REMARKS, name)


def is_identifier_name(name: str) -> bool:
    """Tell whether the name means that the column identifies the rows, as "id" and "patient no" do."""
    if _SAVED_INDEX.fullmatch(name):
        return True
    return _matches(_IDENTIFIER, name) and not is_possible_label_name(name)


def is_possible_identifier_name(name: str) -> bool:
    """Tell whether the name can mean the rows' numbers or a measurement, as "index" can."""
    return _matches(_POSSIBLE_IDENTIFIER, name)


def is_coordinate_name(name: str) -> bool:
    """Tell whether the name is x, y or z, with or without a number."""
    return _matches(_COORDINATE, name)
