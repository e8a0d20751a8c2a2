"""A choice's words without its "turn to 12", for a row that shows the number in front."""

import re

GO_ON = "Go on."
_NUMBER = r"(?:(?:section|paragraph|page|entry) )?{number}\b"
_TURN = r"(?:(?:now|then|instead) )?(?:turn|turning|go) (?:(?:instead|immediately|now|back) )?to "
_ANY_LINK = rf"(?i){_TURN}{_NUMBER}".format(number=r"\d+")
_ENDS_SENTENCE = r"(?=[.?!](?:\s|$|[¹²³⁴-⁹])|$)"


def without_number(words: str, number: int) -> str | None:
    """The words with the link to that section taken out. Returns None if they would make no sense without it."""
    if str(number) not in words:
        return words
    target = _NUMBER.format(number=r"(?P<number>\d+)")
    links = re.finditer(rf"(?i)(?:\bto |\bat |\(|^){target}", words)
    if not any(int(link["number"]) == number for link in links):
        return words
    if len(re.findall(_ANY_LINK, words)) > 1:
        return None
    forms = (
        rf" ?\((?:{_TURN})?{target}\)",  # The left door (turn to 12).
        rf"(?:^|(?<=[.?!’”]) ){_TURN}{target}(?:\.|$)",  # The left door. Turn to 12.
        rf"(?:,? (?:by|and|then)|[,;:]| ?[—–]) ?{_TURN}{target}{_ENDS_SENTENCE}",  # If you go left, turn to 12.
    )
    for form in forms:
        if (link := re.search(form, words, re.IGNORECASE)) and int(link["number"]) == number:
            return (words[: link.start()] + words[link.end() :]).strip() or GO_ON
    return None
