"""Complex word identification, with the tags and names that come from the same pass."""
