"""Prices a register: counts and minutes, the simulation, what-ifs and concessions."""
