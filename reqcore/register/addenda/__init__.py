"""Addenda and revised copies: what a later document changes in an earlier one."""
