"""What passes to and from the pages: commands in, views out."""
