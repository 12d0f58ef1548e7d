"""From a statement's intent and slots to the actions that it may mean. Nothing here reads words."""
