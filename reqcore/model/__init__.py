"""The frozen dataclasses that pass between the stages."""
