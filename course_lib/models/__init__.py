"""Checked fits, tidy tables and batched simulation. No plotting and no widgets."""
