"""Reads people's CSV, TSV and XLSX tables, and the numbers and dates that they type."""

from reqcore.tables.grids import TABLE_SUFFIXES
from reqcore.tables.headers import Table, TableRow, read_table
from reqcore.tables.notation import parse_date, parse_number

__all__ = ["TABLE_SUFFIXES", "Table", "TableRow", "parse_date", "parse_number", "read_table"]
