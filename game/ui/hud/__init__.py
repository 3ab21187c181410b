"""What is drawn over the field: the top band, banners and the F3 overlay."""
