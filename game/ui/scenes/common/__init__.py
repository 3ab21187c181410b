"""What all screens share: the base classes in `menu.py`, and in `services.py` the parts of the app they may use."""
