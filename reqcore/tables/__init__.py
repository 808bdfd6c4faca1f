"""Reads people's CSV, TSV and XLSX tables, and the numbers and dates that they type."""

from reqcore.tables.notation import parse_date, parse_number
from reqcore.tables.sheets import TABLE_SUFFIXES
from reqcore.tables.table import Row, Table, read_table

__all__ = ["TABLE_SUFFIXES", "Row", "Table", "parse_date", "parse_number", "read_table"]
