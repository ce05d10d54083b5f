"""Talking to an MQTT broker, for whatever purpose."""
