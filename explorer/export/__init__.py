"""The work on its way out: spreadsheets, scripts and figures."""
