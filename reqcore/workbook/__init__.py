"""The round trip of register.xlsx: its layout, writing it, and reading its edits back."""
