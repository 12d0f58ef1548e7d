"""What a person or program plays through: typed lines, questions, commands and the log."""
