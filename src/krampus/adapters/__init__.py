"""The games for PettingZoo and OpenSpiel. docs/pettingzoo.md and docs/openspiel.md are the manuals."""
