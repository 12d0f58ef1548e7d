"""Bots that weigh who may be evil, and bluff when they are. They see only views."""
