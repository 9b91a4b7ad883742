"""The rules of the mall, by phase. Each function takes a draft and changes it as the rulebook says."""
