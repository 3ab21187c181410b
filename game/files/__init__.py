"""From a file that a person may have typed to checked data, or to a message that names the mistake."""
