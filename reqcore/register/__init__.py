"""From findings and corrections to the register, and the differences between two registers."""
