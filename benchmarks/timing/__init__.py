"""The measurements behind `speed.py` and `scale.py`."""
