"""The steps of `read_table`: file to cells, cells to rows and names, text to values."""
