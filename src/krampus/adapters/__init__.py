"""The games for PettingZoo and OpenSpiel. docs/adapters.md is the manual."""
