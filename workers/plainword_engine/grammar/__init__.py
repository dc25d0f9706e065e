"""What makes a replacement fit its place: inflection, letter case and the article."""
