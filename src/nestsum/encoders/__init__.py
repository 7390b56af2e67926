"""Running exported networks and pretrained encoders, without torch."""
