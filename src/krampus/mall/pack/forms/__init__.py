"""The forms that a pack is kept in: TOML, a workbook, a folder of CSV files, or a zip. They are imported late."""
