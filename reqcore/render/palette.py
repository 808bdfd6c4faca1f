"""The colours that the charts, the Word files and the workbook share."""

INK = "#1B2A3A"
MUTED = "#5A6878"
NAVY = "#1F4468"
BLUE = "#A9C5DF"
PALE = "#EEF3F8"
RULE = "#CBD5E0"
AMBER = "#A85400"
