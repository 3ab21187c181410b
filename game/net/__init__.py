"""Playing with other machines. Nothing here is imported, and no socket is opened, until a player hosts or joins.

One machine, the host, runs the only match. A guest sends its controls and its picks, and is sent snapshots. So the
machines cannot come to disagree, and a guest cannot do what a player at the host's keyboard could not.

The difficulty is time. A key press needs half a round trip to reach the host, and its result needs the other half to
come back. A guest that drew only what it was told would steer a hull that answers a tenth of a second late. So:

    the guest's hull     is flown at once by the real rules, and put right when the host's report comes (prediction.py)
    everything else      is drawn where it has probably got to by now (picture.py)
    the guest's shots    get a head start, since a pilot who dodges has to be drawn a little late (picture.py)
    the host             queues a tick or two of the guest's inputs, so that a late one is not missed (inputs.py)

The package has five parts:

    transport    Encrypted links over one UDP port, and the invite by which both ends check each other.
    protocol     Every message that can be sent, with its limits.
    hosting      The host's lobby, and its `Session`.
    joining      The guest's lobby, and its `Session`.
    discovery    Finding games on the local network.

Start with `protocol/messages.py`, and then read `hosting/session.py` and `joining/session.py` side by side.

Only discovery has threads. Whoever holds a `Host` or a `Guest` calls its `poll` in every frame, which does the work.
"""
