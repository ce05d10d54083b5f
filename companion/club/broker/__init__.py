"""The club's own Mosquitto."""
