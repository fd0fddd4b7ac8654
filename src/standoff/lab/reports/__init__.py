"""The reports' types, and how they are shown: as tables of text, HTML and CSV."""
