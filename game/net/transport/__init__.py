"""Moving bytes between two machines. Nothing here knows of the game.

QUIC, from the aioquic package, does the hard parts: it encrypts, resends what is lost, and slows down on a full line.
`link.py` is one connection, `ports.py` has the UDP sockets that carry links, and `invite.py` says who may be trusted.
"""
