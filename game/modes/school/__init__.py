"""Flight school: short lessons, each passed by doing the thing. Nothing here can be failed."""
