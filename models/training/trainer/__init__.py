"""Defines, trains and exports the networks of a pack. `sonotriage train` runs it, one network a call."""
