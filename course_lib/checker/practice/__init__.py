"""Problems with fresh data: what authors write, which comes next, and a mock exam."""
