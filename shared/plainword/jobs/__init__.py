"""Jobs: the SQL that is the truth about them, and the queue that hands out their chunks."""
