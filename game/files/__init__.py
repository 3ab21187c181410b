"""Turns a file that a person may have typed into checked data, or into one message that names the mistake.

A file takes three steps: `text` decodes its bytes, `syntax` parses the text into plain tables, and `schema` converts
the tables to typed structs. Start with `reading`, which joins them.

Every step raises `DataError`, which carries the file, the key and the cause. Callers tell errors apart by their class
and those fields, and never by their wording.
"""
