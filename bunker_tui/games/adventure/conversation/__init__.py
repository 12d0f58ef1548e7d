"""Answers, context and argument. Of these only an argument changes anything but wording."""
