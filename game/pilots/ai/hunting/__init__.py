"""How the AI flies a player's hull against a crowd or a boss.

Circling one target fails there: the enemies are many, and most have only one or two weak sides. So the hunter scores
its options and takes the best, which is known as utility AI. A hull can slide, so where to fly and what to shoot are
scored separately. Start with `hunt.py`.
"""
