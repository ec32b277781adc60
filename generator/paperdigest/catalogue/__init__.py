"""What the issues have settled, as tables, and the questions that can be asked of them. It is only a cache."""
