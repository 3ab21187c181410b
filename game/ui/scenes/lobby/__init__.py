"""The screens before and between matches on the network. Importing them imports the network.

    HostScene --> HostLobby --> a mode's set-up screen --> BattleScene
    JoinScene --> GuestLobby ----------------------------> BattleScene

A lobby stays in the stack under all that follows, and closing it ends this machine's part in the game. The set-up
screens and the battle are those of a match at one keyboard. They learn of the others from `common/party.py`.
"""
