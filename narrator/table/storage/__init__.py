"""What is stored: the data folder, journals, and games rebuilt from them."""
