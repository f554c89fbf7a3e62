"""The write-up: a results paragraph, tables for Word, and a figure for print."""
