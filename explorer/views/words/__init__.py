"""The view "Words", for a table of messages that have been turned into counts of words."""
