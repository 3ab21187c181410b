"""The screens before and between matches on the network. Importing them imports the network."""
