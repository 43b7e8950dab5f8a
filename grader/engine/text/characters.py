"""A test that readers of schemes and of answers share."""


def has_letter_or_digit(text: str) -> bool:
    return any(character.isalnum() for character in text)
