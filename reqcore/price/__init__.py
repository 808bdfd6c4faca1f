"""Prices a register: the effort library, the calendar, the simulation and what-ifs."""
