"""What every room of screens shares."""
